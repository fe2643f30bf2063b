package dev.lifeguard.reports.jfr;

import java.nio.ByteBuffer;

/**
 * The start of a chunk. A JFR file is a row of chunks, each of which can be read alone.
 *
 * @param start its place in the file
 * @param size the bytes that it claims, which the file may not have
 * @param metadataOffset from its start
 */
record ChunkHeader(
    long start,
    int majorVersion,
    long size,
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
        header.getLong(24),
        header.getLong(32),
        header.getLong(48),
        header.getLong(56));
  }

  long epochNanos(long ticks) {
    return startNanos + nanos(ticks - startTicks);
  }

  long nanos(long ticks) {
    return (long) (ticks * (1e9 / ticksPerSecond));
  }
}
