package dev.lifeguard.reports.jfr;

import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;

/**
 * Steps through a file's events by their sizes, without decoding them. It reads through a small
 * buffer and maps nothing, since Windows would keep the agent from replacing a mapped file.
 */
final class FileWindow {
  private static final int BUFFER_SIZE = 1 << 17;
  private static final int MAX_EVENT_HEADER = 2 * Bytes.MAX_VARINT;

  /** Events that are read, such as a chunk's stacks, stay far below this. */
  private static final int MAX_READ_EVENT = 64 << 20;

  private final FileChannel channel;
  private long length;
  private final byte[] buffer = new byte[BUFFER_SIZE];
  private final Bytes bytes = new Bytes(buffer);
  private long bufferStart;
  private int buffered;

  private long body;
  private long eventEnd;

  FileWindow(FileChannel channel) throws IOException {
    this.channel = channel;
    this.length = channel.size();
  }

  long length() {
    return length;
  }

  /** Whether the file has that many bytes from there on. It may have grown since it was opened. */
  boolean has(long position, long size) throws IOException {
    if (size > length - position) {
      length = Math.max(length, channel.size());
    }
    return size <= length - position;
  }

  /** Goes to the event at that position, which must lie wholly before the end; returns its type. */
  long event(long position, long end) throws IOException, CorruptRecordingException {
    int offset = fill(position, MAX_EVENT_HEADER);
    bytes.window(offset, buffered);
    long size = bytes.varint();
    long type = bytes.varint();
    body = bufferStart + bytes.position();
    if (size < body - position || size > end - position) {
      throw new CorruptRecordingException("an event has an impossible size");
    }
    eventEnd = position + size;
    return type;
  }

  /** Where the next event starts. */
  long eventEnd() {
    return eventEnd;
  }

  /** What follows the event's size and type. */
  byte[] eventBody() throws IOException, CorruptRecordingException {
    if (eventEnd - body > MAX_READ_EVENT) {
      throw new CorruptRecordingException(
          "an event is larger than " + (MAX_READ_EVENT >> 20) + " MiB");
    }
    return read(body, (int) (eventEnd - body));
  }

  byte[] read(long position, int size) throws IOException {
    byte[] copy = new byte[size];
    for (int done = 0; done < size; ) {
      int offset = fill(position + done, 1);
      int part = Math.min(size - done, buffered - offset);
      System.arraycopy(buffer, offset, copy, done, part);
      done += part;
    }
    return copy;
  }

  /** The first offset from that position on with a chunk's first bytes, or the file's length. */
  long findMagic(long position) throws IOException {
    int lastFour = 0;
    for (long at = position; at < length; at++) {
      int offset = fill(at, 1);
      lastFour = lastFour << 8 | (buffer[offset] & 0xFF);
      if (lastFour == ChunkHeader.MAGIC) {
        return at - 3;
      }
    }
    return length;
  }

  /** Buffers that many bytes, or all that the file has left; returns the position's offset. */
  private int fill(long position, int wanted) throws IOException {
    if (position < bufferStart || Math.min(position + wanted, length) > bufferStart + buffered) {
      refill(position);
    }
    return (int) (position - bufferStart);
  }

  private void refill(long position) throws IOException {
    ByteBuffer target = ByteBuffer.wrap(buffer, 0, (int) Math.min(BUFFER_SIZE, length - position));
    while (target.hasRemaining()) {
      if (channel.read(target, position + target.position()) < 0) {
        throw new EOFException("it shrank while it was being read");
      }
    }
    bufferStart = position;
    buffered = target.position();
  }
}
