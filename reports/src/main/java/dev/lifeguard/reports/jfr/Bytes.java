package dev.lifeguard.reports.jfr;

import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Decodes JFR's values from part of an array, and never reads past that part. */
final class Bytes {
  static final int MAX_VARINT = 9;

  private static final int NULL = 0;
  private static final int EMPTY = 1;
  private static final int POOLED = 2;
  private static final int UTF_8 = 3;
  private static final int CHARS = 4;
  private static final int LATIN_1 = 5;

  private final byte[] array;
  private int position;
  private int limit;

  Bytes(byte[] array) {
    this.array = array;
    this.limit = array.length;
  }

  void window(int position, int limit) {
    this.position = position;
    this.limit = limit;
  }

  /** A reader of its own for part of the same array. */
  Bytes slice(int start, int end) {
    Bytes slice = new Bytes(array);
    slice.window(start, end);
    return slice;
  }

  int position() {
    return position;
  }

  byte next() throws CorruptRecordingException {
    if (position >= limit) {
      throw new CorruptRecordingException("an event ends too soon");
    }
    return array[position++];
  }

  /** Seven bits to a byte, low bits first; the ninth byte has eight. */
  long varint() throws CorruptRecordingException {
    long value = 0;
    for (int shift = 0; shift < 56; shift += 7) {
      byte next = next();
      value |= (next & 0x7FL) << shift;
      if (next >= 0) {
        return value;
      }
    }
    return value | (next() & 0xFFL) << 56;
  }

  /**
   * Reads the count of the items that follow. Each takes a byte at least, which bounds loops and
   * arrays.
   */
  int count() throws CorruptRecordingException {
    long count = varint();
    if (count < 0 || count > limit - position) {
      throw new CorruptRecordingException("a length is larger than its event");
    }
    return (int) count;
  }

  double rawDouble() throws CorruptRecordingException {
    skip(Double.BYTES);
    return ByteBuffer.wrap(array).getDouble(position - Double.BYTES);
  }

  void skip(int bytes) throws CorruptRecordingException {
    if (bytes > limit - position) {
      throw new CorruptRecordingException("an event ends too soon");
    }
    position += bytes;
  }

  @Nullable String string(Map<Long, String> pool) throws CorruptRecordingException {
    return switch (next()) {
      case NULL -> null;
      case EMPTY -> "";
      case POOLED -> pooled(pool);
      case UTF_8 -> encoded(StandardCharsets.UTF_8);
      case CHARS -> chars();
      case LATIN_1 -> encoded(StandardCharsets.ISO_8859_1);
      default -> throw new CorruptRecordingException("a string has an unknown encoding");
    };
  }

  void skipString() throws CorruptRecordingException {
    switch (next()) {
      case NULL, EMPTY -> {}
      case POOLED -> varint();
      case UTF_8, LATIN_1 -> skip(count());
      case CHARS -> {
        for (int left = count(); left > 0; left--) {
          varint();
        }
      }
      default -> throw new CorruptRecordingException("a string has an unknown encoding");
    }
  }

  private String pooled(Map<Long, String> pool) throws CorruptRecordingException {
    String string = pool.get(varint());
    if (string == null) {
      throw new CorruptRecordingException("a string is missing");
    }
    return string;
  }

  private String encoded(Charset charset) throws CorruptRecordingException {
    int length = count();
    position += length;
    return new String(array, position - length, length, charset);
  }

  private String chars() throws CorruptRecordingException {
    char[] chars = new char[count()];
    for (int i = 0; i < chars.length; i++) {
      chars[i] = (char) varint();
    }
    return new String(chars);
  }
}
