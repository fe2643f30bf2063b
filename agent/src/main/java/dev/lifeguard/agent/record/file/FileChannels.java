package dev.lifeguard.agent.record.file;

import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;

/** Reads and writes whole buffers, which a single call on a channel need not do. */
final class FileChannels {
  private FileChannels() {}

  /** Fills an empty buffer up to its limit, and returns it ready for reading. */
  static ByteBuffer readFully(FileChannel in, ByteBuffer empty, long position) throws IOException {
    while (empty.hasRemaining()) {
      if (in.read(empty, position + empty.position()) < 0) {
        throw new EOFException("a JFR chunk is shorter than it says");
      }
    }
    return empty.flip();
  }

  /** Writes a buffer from its start to its limit. */
  static void writeFully(FileChannel out, ByteBuffer buffer, long position) throws IOException {
    for (buffer.position(0); buffer.hasRemaining(); ) {
      out.write(buffer, position + buffer.position());
    }
  }
}
