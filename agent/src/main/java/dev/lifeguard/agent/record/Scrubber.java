package dev.lifeguard.agent.record;

import java.io.EOFException;
import java.io.IOException;
import java.nio.BufferOverflowException;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.Arrays;
import java.util.Set;
import jdk.jfr.EventType;
import jdk.jfr.FlightRecorder;

/**
 * Copies events, blanking those that may hold secrets. All recordings in a JVM share chunks, so one
 * beside ours would put them in our file. Offsets in a chunk must not move, so each becomes a
 * {@link RemovedEvent} of the same size.
 */
final class Scrubber {
  private static final Set<String> SECRETIVE =
      Set.of(
          "jdk.InitialEnvironmentVariable",
          "jdk.InitialSystemProperty",
          "jdk.InitialSecurityProperty",
          "jdk.SecurityPropertyModification",
          "jdk.JVMInformation",
          "jdk.JavaAgent",
          "jdk.NativeAgent",
          "jdk.StringFlag",
          "jdk.StringFlagChanged",
          "jdk.SystemProcess",
          "jdk.ProcessStart");

  private static final String DAMAGED = "a JFR chunk is damaged";
  private static final int MAX_NUMBER = 9;

  /** An event starts with its size, type and time. */
  private static final int MAX_START = 3 * MAX_NUMBER;

  /** Duration, thread and stack, which a zero byte each can stand for. */
  private static final int MIN_REST = 3;

  private final ByteBuffer buffer = ByteBuffer.allocate(1 << 16);
  private final long removed;
  private final long[] secretive;

  /** Takes the ids of event types, of which {@code secretive} must be sorted. */
  Scrubber(long removed, long... secretive) {
    this.removed = removed;
    this.secretive = secretive;
  }

  static Scrubber forThisJvm() {
    return new Scrubber(
        EventType.getEventType(RemovedEvent.class).getId(),
        FlightRecorder.getFlightRecorder().getEventTypes().stream()
            .filter(type -> SECRETIVE.contains(type.getName()))
            .mapToLong(EventType::getId)
            .sorted()
            .toArray());
  }

  /** Copies the events between two offsets of a chunk to the position of {@code out}. */
  void copy(FileChannel in, long from, long to, FileChannel out) throws IOException {
    try {
      copyEvents(in, from, to, out);
    } catch (BufferUnderflowException | BufferOverflowException cutOff) {
      throw new IOException(DAMAGED, cutOff);
    }
  }

  private void copyEvents(FileChannel in, long from, long to, FileChannel out) throws IOException {
    long next = from;
    long blankUntil = from;
    for (long start = from; start < to; start += buffer.limit()) {
      fill(in, start, (int) Math.min(buffer.capacity(), to - start));
      long end = start + buffer.limit();
      blank(0, blankUntil - start);
      while (next < end) {
        if (end < to && next + MAX_START + MAX_NUMBER > end) {
          buffer.limit((int) (next - start));
          break;
        }
        buffer.position((int) (next - start));
        long size = readNumber();
        int typeAt = buffer.position();
        long type = readNumber();
        if (size < start + buffer.position() - next || size > to - next) {
          throw new IOException(DAMAGED);
        }
        next += size;
        if (Arrays.binarySearch(secretive, type) >= 0) {
          blankUntil = next;
          replace(typeAt, readNumber(), next - start);
        }
      }
      for (buffer.position(0); buffer.hasRemaining(); ) {
        out.write(buffer);
      }
    }
  }

  private void replace(int typeAt, long time, long end) {
    blank(typeAt, end);
    buffer.position(typeAt);
    writeNumber(removed);
    if (buffer.position() + lengthOf(time) + MIN_REST <= end) {
      writeNumber(time);
    }
  }

  private void blank(int from, long to) {
    if (to > from) {
      Arrays.fill(buffer.array(), from, (int) Math.min(to, buffer.limit()), (byte) 0);
    }
  }

  private void fill(FileChannel in, long position, int length) throws IOException {
    buffer.clear().limit(length);
    while (buffer.hasRemaining()) {
      if (in.read(buffer, position + buffer.position()) < 0) {
        throw new EOFException("a JFR chunk is shorter than it says");
      }
    }
  }

  /** Seven bits to a byte, low bits first; a ninth byte has all eight. */
  private long readNumber() {
    long value = 0;
    for (int i = 0; i < MAX_NUMBER - 1; i++) {
      byte b = buffer.get();
      value |= (b & 0x7fL) << (7 * i);
      if (b >= 0) {
        return value;
      }
    }
    return value | (buffer.get() & 0xffL) << (7 * (MAX_NUMBER - 1));
  }

  private void writeNumber(long value) {
    int last = lengthOf(value) - 1;
    for (int i = 0; i < last; i++) {
      buffer.put((byte) (value >>> (7 * i) | 0x80));
    }
    buffer.put((byte) (value >>> (7 * last)));
  }

  private static int lengthOf(long value) {
    return Math.min(MAX_NUMBER, (Long.SIZE - Long.numberOfLeadingZeros(value | 1) + 6) / 7);
  }
}
