package dev.lifeguard.reports.jfr;

import java.nio.ByteBuffer;

/**
 * The header of a chunk. A JFR file is a sequence of chunks, each of which can be read alone.
 *
 * @param start its offset in the file
 * @param size the bytes that it claims, which the file may not have
 * @param constantsOffset from its start to its last constant pools
 * @param metadataOffset from its start to its last metadata event
 */
record ChunkHeader(
    long start,
    int majorVersion,
    long size,
    long constantsOffset,
    long metadataOffset,
    long startNanos,
    long startTicks,
    long ticksPerSecond) {

  static final int SIZE = 68;
  static final int MAGIC = 'F' << 24 | 'L' << 16 | 'R' << 8;

  /** The version that every JDK since 11 writes. */
  static final int MAJOR_VERSION = 2;

  static ChunkHeader of(long start, byte[] bytes) {
    ByteBuffer header = ByteBuffer.wrap(bytes);
    return new ChunkHeader(
        start,
        header.getShort(4),
        header.getLong(8),
        header.getLong(16),
        header.getLong(24),
        header.getLong(32),
        header.getLong(48),
        header.getLong(56));
  }

  boolean isValid() {
    return majorVersion == MAJOR_VERSION && size >= SIZE && ticksPerSecond > 0;
  }

  boolean holds(long offset) {
    return offset >= SIZE && offset < size;
  }

  long epochNanos(long ticks) {
    return startNanos + nanos(ticks - startTicks);
  }

  long nanos(long ticks) {
    return (long) (ticks * (1e9 / ticksPerSecond));
  }
}
