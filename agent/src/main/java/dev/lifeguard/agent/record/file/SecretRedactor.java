package dev.lifeguard.agent.record.file;

import dev.lifeguard.agent.record.events.NoteEvent;
import dev.lifeguard.agent.record.events.RemovedEvent;
import dev.lifeguard.agent.record.file.StringPoolRedactor.Span;
import java.io.EOFException;
import java.io.IOException;
import java.nio.BufferOverflowException;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import jdk.jfr.EventType;
import jdk.jfr.FlightRecorder;
import jdk.jfr.ValueDescriptor;

/**
 * Copies events, blanking those that may hold secrets. All recordings in a JVM share chunks, so one
 * beside ours would put them in our file. Offsets in a chunk must not move, so each becomes a
 * {@link RemovedEvent} of the same size.
 */
public final class SecretRedactor {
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

  /** Those that the JDK writes from Java, whose texts it may pool. They end in their texts. */
  private static final Set<String> POOLING =
      Set.of("jdk.SecurityPropertyModification", "jdk.ProcessStart");

  private static final String DAMAGED = "a JFR chunk is damaged";
  private static final long CONSTANTS = 1;

  /** An event starts with its size, type and time. */
  private static final int MAX_START = 3 * VarInt.MAX_BYTES;

  /** Duration, thread and stack, which a zero byte each can stand for. */
  private static final int MIN_REST = 3;

  private final ByteBuffer buffer = ByteBuffer.allocate(1 << 16);
  private final long removed;
  private final long[] secretive;
  private final Map<Long, Integer> numbersBeforeTexts;
  private final StringPoolRedactor pooled;

  /** Takes the ids of types, of which {@code secretive} must be sorted. */
  SecretRedactor(
      long removed, long[] secretive, Map<Long, Integer> numbersBeforeTexts, long string) {
    this.removed = removed;
    this.secretive = secretive;
    this.numbersBeforeTexts = numbersBeforeTexts;
    pooled = new StringPoolRedactor(string);
  }

  public static SecretRedactor forThisJvm() {
    long[] secretive = new long[SECRETIVE.size()];
    int found = 0;
    Map<Long, Integer> numbersBeforeTexts = new HashMap<>();
    for (EventType type : FlightRecorder.getFlightRecorder().getEventTypes()) {
      if (SECRETIVE.contains(type.getName())) {
        secretive[found++] = type.getId();
      }
      if (POOLING.contains(type.getName())) {
        int numbers = 0;
        for (ValueDescriptor field : type.getFields()) {
          numbers += field.getTypeName().equals(String.class.getName()) ? 0 : 1;
        }
        numbersBeforeTexts.put(type.getId(), numbers);
      }
    }
    Arrays.sort(secretive, 0, found);
    return new SecretRedactor(
        EventType.getEventType(RemovedEvent.class).getId(),
        Arrays.copyOf(secretive, found),
        numbersBeforeTexts,
        EventType.getEventType(NoteEvent.class).getField("text").getTypeId());
  }

  /** Copies the events between two offsets of a chunk to the position of {@code out}. */
  void copy(FileChannel in, long from, long to, FileChannel out) throws IOException {
    if (to > in.size()) {
      throw new IOException(DAMAGED);
    } else if (from == Chunk.HEADER_SIZE) {
      pooled.startChunk();
    }
    long base = out.position() - from;
    try {
      copyEvents(in, from, to, out);
      pooled.clean(in, out, base);
    } catch (BufferUnderflowException | BufferOverflowException cutOff) {
      throw new IOException(DAMAGED, cutOff);
    }
  }

  static ByteBuffer fill(ByteBuffer empty, FileChannel in, long position) throws IOException {
    while (empty.hasRemaining()) {
      if (in.read(empty, position + empty.position()) < 0) {
        throw new EOFException("a JFR chunk is shorter than it says");
      }
    }
    return empty.flip();
  }

  private void copyEvents(FileChannel in, long from, long to, FileChannel out) throws IOException {
    long next = from;
    long blankUntil = from;
    for (long start = from; start < to; start += buffer.limit()) {
      fill(buffer.clear().limit((int) Math.min(buffer.capacity(), to - start)), in, start);
      long end = start + buffer.limit();
      blank(0, blankUntil - start);
      while (next < end) {
        if (end < to && next + MAX_START + VarInt.MAX_BYTES > end) {
          buffer.limit((int) (next - start));
          break;
        }
        buffer.position((int) (next - start));
        long size = VarInt.read(buffer);
        int typeAt = buffer.position();
        long type = VarInt.read(buffer);
        if (size < start + buffer.position() - next || size > to - next) {
          throw new IOException(DAMAGED);
        }
        if (type == CONSTANTS) {
          pooled.sawConstants(new Span(next, (int) size));
        } else if (Arrays.binarySearch(secretive, type) >= 0) {
          Integer numbers = numbersBeforeTexts.get(type);
          if (numbers != null) {
            pooled.sawEvent(in, new Span(next, (int) size), numbers);
          }
          blankUntil = next + size;
          replace(typeAt, VarInt.read(buffer), blankUntil - start);
        }
        next += size;
      }
      for (buffer.position(0); buffer.hasRemaining(); ) {
        out.write(buffer);
      }
    }
  }

  private void replace(int typeAt, long time, long end) {
    blank(typeAt, end);
    buffer.position(typeAt);
    VarInt.write(buffer, removed);
    if (buffer.position() + VarInt.lengthOf(time) + MIN_REST <= end) {
      VarInt.write(buffer, time);
    }
  }

  private void blank(int from, long to) {
    if (to > from) {
      Arrays.fill(buffer.array(), from, (int) Math.min(to, buffer.limit()), (byte) 0);
    }
  }
}
