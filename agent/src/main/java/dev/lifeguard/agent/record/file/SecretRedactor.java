package dev.lifeguard.agent.record.file;

import dev.lifeguard.agent.record.events.NoteEvent;
import dev.lifeguard.agent.record.events.RemovedEvent;
import dev.lifeguard.agent.record.events.RunEvent;
import dev.lifeguard.agent.record.file.AllowedEvents.Encoding;
import dev.lifeguard.agent.record.file.StringPoolRedactor.Span;
import java.io.IOException;
import java.nio.BufferOverflowException;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import jdk.jfr.EventType;
import jdk.jfr.FlightRecorder;

/**
 * Copies events, and blanks all but the {@link AllowedEvents}. All recordings in a JVM share their
 * chunks, so another one would put its secrets in our file. Offsets in a chunk must not move, so
 * each blanked event becomes a {@link RemovedEvent} of the same size.
 */
public final class SecretRedactor {
  private static final String DAMAGED = "a JFR chunk is damaged";
  private static final long METADATA = 0;
  private static final long CHECKPOINT = 1;

  /** An event starts with its size, type and time. */
  private static final int MAX_START = 3 * VarInt.MAX_BYTES;

  /** Duration, thread and stack, which a zero byte each can stand for. */
  private static final int MIN_REST = 3;

  private final ByteBuffer buffer = ByteBuffer.allocate(1 << 16);
  private final long removed;
  private final long run;
  private final Map<Long, List<Encoding>> allowed;
  private final StringPoolRedactor stringPool;
  private long lastRunEnd;
  private long jdkBytesCopied;

  /** Takes the ids of types. */
  SecretRedactor(long removed, long run, Map<Long, List<Encoding>> allowed, long string) {
    this.removed = removed;
    this.run = run;
    this.allowed = allowed;
    stringPool = new StringPoolRedactor(string);
  }

  /** Our own event types must have been registered. */
  public static SecretRedactor forThisJvm() {
    return new SecretRedactor(
        EventType.getEventType(RemovedEvent.class).getId(),
        EventType.getEventType(RunEvent.class).getId(),
        AllowedEvents.among(FlightRecorder.getFlightRecorder().getEventTypes()),
        EventType.getEventType(NoteEvent.class).getField("text").getTypeId());
  }

  /**
   * Copies the events between two offsets of a chunk to the position of {@code out}. Returns the
   * offset at which the last {@link RunEvent} among them ends, or 0.
   */
  long copy(FileChannel in, long from, long to, FileChannel out) throws IOException {
    if (to > in.size()) {
      throw new IOException(DAMAGED);
    } else if (from == Chunk.HEADER_SIZE) {
      stringPool.startChunk();
    }
    long base = out.position() - from;
    lastRunEnd = 0;
    try {
      copyEvents(in, from, to, out);
      stringPool.redact(in, out, base);
      return lastRunEnd;
    } catch (BufferUnderflowException | BufferOverflowException cutOff) {
      throw new IOException(DAMAGED, cutOff);
    }
  }

  long jdkBytesCopied() {
    return jdkBytesCopied;
  }

  private void copyEvents(FileChannel in, long from, long to, FileChannel out) throws IOException {
    long next = from;
    long blankUntil = from;
    for (long start = from; start < to; start += buffer.limit()) {
      buffer.clear().limit((int) Math.min(buffer.capacity(), to - start));
      FileChannels.readFully(in, buffer, start);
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
        List<Encoding> fields = allowed.get(type);
        if (type == CHECKPOINT) {
          jdkBytesCopied += size;
          stringPool.addCheckpoint(new Span(next, (int) size));
        } else if (fields != null) {
          jdkBytesCopied += fields.isEmpty() ? size : 0;
          lastRunEnd = type == run ? next + size : lastRunEnd;
          allowStrings(in, start + buffer.position(), next + size, end, fields);
        } else if (type != METADATA) {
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

  /** The event's fields lie between two offsets, and the buffer's position is at the first. */
  private void allowStrings(
      FileChannel in, long from, long to, long bufferEnd, List<Encoding> fields)
      throws IOException {
    stringPool.allowStringsOf(
        to <= bufferEnd
            ? buffer
            : FileChannels.readFully(in, ByteBuffer.allocate((int) (to - from)), from),
        fields);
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
