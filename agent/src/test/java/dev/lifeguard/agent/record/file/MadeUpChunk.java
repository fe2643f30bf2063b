package dev.lifeguard.agent.record.file;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Random;

/** A chunk of random events that grows as JFR's do, beside what its copy must look like. */
final class MadeUpChunk {
  static final int REMOVED = 300;
  static final int FOREIGN = 90;
  static final int FIRST_ALLOWED = 100;
  static final int ALLOWED_TYPES = 100;

  private final Random random;
  private final ByteArrayOutputStream written = new ByteArrayOutputStream();
  private final ByteArrayOutputStream redacted = new ByteArrayOutputStream();

  MadeUpChunk(Random random) {
    this.random = random;
  }

  MadeUpChunk grow(int bytes) {
    for (int end = written.size() + bytes; written.size() < end; ) {
      // Now and then an event is larger than the redactor's buffer.
      byte[] fields = new byte[16 + random.nextInt(random.nextInt(500) == 0 ? 90_000 : 200)];
      random.nextBytes(fields);
      boolean secret = random.nextInt(4) == 0;
      byte[] type = varint(secret ? FOREIGN : FIRST_ALLOWED + random.nextInt(ALLOWED_TYPES));
      byte[] time = varint(random.nextLong() >>> random.nextInt(Long.SIZE));
      int rest = type.length + time.length + fields.length;
      byte[] size = rest < 127 && random.nextBoolean() ? varint(rest + 1) : padded(rest + 4);
      byte[] event = join(size, type, time, fields);
      written.writeBytes(event);
      redacted.writeBytes(
          secret ? Arrays.copyOf(join(size, varint(REMOVED), time), event.length) : event);
    }
    return this;
  }

  /** As JFR has it on disk, unfinished. */
  byte[] source() {
    return join(header(7), written.toByteArray());
  }

  byte[] copy() {
    return join(header(0), redacted.toByteArray());
  }

  static byte[] join(byte[]... parts) {
    ByteArrayOutputStream all = new ByteArrayOutputStream();
    Arrays.stream(parts).forEach(all::writeBytes);
    return all.toByteArray();
  }

  private byte[] header(int state) {
    return ByteBuffer.allocate(Chunk.HEADER_SIZE)
        .putLong(8, Chunk.HEADER_SIZE + written.size())
        .putLong(24, Chunk.HEADER_SIZE)
        .put(64, (byte) state)
        .array();
  }

  private static byte[] varint(long value) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    long rest = value;
    for (; (rest >>> 7) != 0 && out.size() < 8; rest >>>= 7) {
      out.write((int) rest | 0x80);
    }
    out.write((int) rest);
    return out.toByteArray();
  }

  /** JFR writes a size in four bytes when it does not know it beforehand. */
  private static byte[] padded(int value) {
    return new byte[] {
      (byte) (value | 0x80), (byte) (value >> 7 | 0x80), (byte) (value >> 14 | 0x80), 0
    };
  }
}
