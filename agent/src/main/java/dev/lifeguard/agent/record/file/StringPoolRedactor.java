package dev.lifeguard.agent.record.file;

import dev.lifeguard.agent.record.file.AllowedEvents.Encoding;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Blanks every string in a chunk's string pool that no allowed event refers to. When a string
 * recurs, such as the command of a child process, JFR writes it once into that pool, and only its
 * id into each event.
 */
final class StringPoolRedactor {
  private static final byte POOL_REFERENCE = 2;
  private static final byte CHARACTERS = 4;

  /** Size, type, time, duration, distance to the previous one, and purpose. */
  private static final int CHECKPOINT_HEADER_VARINTS = 6;

  /** Where an event lies in the chunk. */
  record Span(long start, int size) {}

  private final long stringType;
  private final Set<Long> allowedIds = new HashSet<>();

  /** A string can be flushed before the event that refers to it, and is then restored. */
  private final Map<Long, Span> blanked = new HashMap<>();

  /** By their start, since the first hash of a record takes a JVM over 10 ms. */
  private final Map<Long, Span> checkpointsToWrite = new HashMap<>();

  StringPoolRedactor(long stringType) {
    this.stringType = stringType;
  }

  void startChunk() {
    allowedIds.clear();
    blanked.clear();
    checkpointsToWrite.clear();
  }

  /** Allows the strings that an event refers to. The buffer is at the event's first field. */
  void allowStringsOf(ByteBuffer event, List<Encoding> fields) {
    for (int i = 0; i < fields.size(); i++) {
      switch (fields.get(i)) {
        case BYTE -> event.get();
        case FLOAT -> event.getFloat();
        case DOUBLE -> event.getDouble();
        case VARINT -> VarInt.read(event);
        case STRING -> allowString(event);
      }
    }
  }

  /** A checkpoint is an event that holds constant pools, of which one may be the string pool. */
  void addCheckpoint(Span span) {
    checkpointsToWrite.put(span.start(), span);
  }

  /** Corrects the copy of the chunk, which starts at {@code base} in {@code out}. */
  void redact(FileChannel in, FileChannel out, long base) throws IOException {
    for (Span span : checkpointsToWrite.values()) {
      ByteBuffer event = FileChannels.readFully(in, ByteBuffer.allocate(span.size()), span.start());
      for (int i = 0; i < CHECKPOINT_HEADER_VARINTS; i++) {
        VarInt.read(event);
      }
      // JFR gives the string pool a checkpoint of its own.
      if (VarInt.read(event) == 1 && VarInt.read(event) == stringType) {
        redactPool(event, span);
        FileChannels.writeFully(out, event, base + span.start());
      }
    }
    checkpointsToWrite.clear();
  }

  private void redactPool(ByteBuffer pool, Span span) {
    for (long count = VarInt.read(pool); count > 0; count--) {
      long id = VarInt.read(pool);
      boolean blank = !allowedIds.contains(id);
      if (blank) {
        blanked.put(id, span);
      }
      skipString(pool, pool.get(), blank);
    }
  }

  private void allowString(ByteBuffer event) {
    byte encoding = event.get();
    if (encoding != POOL_REFERENCE) {
      skipString(event, encoding, false);
      return;
    }
    Long id = VarInt.read(event);
    Span pool = allowedIds.add(id) ? blanked.remove(id) : null;
    if (pool != null) {
      addCheckpoint(pool);
    }
  }

  /** With {@code blank}, also overwrites it with asterisks that take as many bytes. */
  private static void skipString(ByteBuffer event, byte encoding, boolean blank) {
    for (long left = encoding > POOL_REFERENCE ? VarInt.read(event) : 0; left > 0; left--) {
      int start = event.position();
      if (encoding == CHARACTERS) {
        VarInt.read(event);
      } else {
        event.get();
      }
      for (int i = start; blank && i < event.position(); i++) {
        event.put(i, (byte) ((i == start ? '*' : 0) | (i + 1 < event.position() ? 0x80 : 0)));
      }
    }
  }
}
