package dev.lifeguard.agent.record.file;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import org.jspecify.annotations.Nullable;

/**
 * The header of a JFR chunk, as of its last flush.
 *
 * @param header the header as a finished chunk of {@code size} bytes would have it
 */
record Chunk(ByteBuffer header, long size, long startNanos, boolean finished) {
  static final int HEADER_SIZE = 68;

  private static final int SIZE = 8;
  private static final int METADATA = 24;
  private static final int START_NANOS = 32;
  private static final int STATE = 64;
  private static final byte FINISHED = 0;
  private static final byte UPDATING = -1;

  /** Returns null if it has nothing to read yet, or the JVM is just then changing the header. */
  static @Nullable Chunk read(FileChannel file) throws IOException {
    ByteBuffer header = ByteBuffer.allocate(HEADER_SIZE);
    ByteBuffer again = ByteBuffer.allocate(HEADER_SIZE);
    if (file.read(header, 0) < HEADER_SIZE
        || file.read(again, 0) < HEADER_SIZE
        || !header.flip().equals(again.flip())
        || header.get(STATE) == UPDATING
        || header.getLong(METADATA) == 0
        || header.getLong(SIZE) < HEADER_SIZE) {
      return null;
    }
    boolean finished = header.get(STATE) == FINISHED;
    header.put(STATE, FINISHED);
    return new Chunk(header, header.getLong(SIZE), header.getLong(START_NANOS), finished);
  }
}
