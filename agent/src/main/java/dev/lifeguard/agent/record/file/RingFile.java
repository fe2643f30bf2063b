package dev.lifeguard.agent.record.file;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.TRUNCATE_EXISTING;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * The user's file: a row of chunks, of which the last may grow and the first may be dropped. It is
 * a whole recording after each step, so it outlives a game that is killed.
 */
public final class RingFile implements Closeable {
  private final Path path;
  private final long maxSize;
  private final SecretRedactor redactor;

  /** The sizes of the chunks before the last. */
  private final Deque<Long> earlier = new ArrayDeque<>();

  private FileChannel file;
  private long lastStart;
  private long lastSize;

  /** Replaces whatever is at {@code path}. */
  public RingFile(Path path, long maxSize, SecretRedactor redactor) throws IOException {
    if (Files.exists(path) && !(Files.isRegularFile(path) && Files.isWritable(path))) {
      throw new IOException("it is not a file that can be written");
    }
    Files.createDirectories(path.getParent());
    this.path = Files.exists(path) ? path.toRealPath() : path;
    this.maxSize = maxSize;
    this.redactor = redactor;
    file = replace(null, 0);
  }

  void startChunk() {
    if (lastSize > 0) {
      earlier.add(lastSize);
    }
    lastStart += lastSize;
    lastSize = 0;
  }

  /** Adds what the last chunk has gained. */
  void extend(FileChannel source, Chunk chunk) throws IOException {
    if (chunk.size() < lastSize) {
      throw new IOException("a JFR chunk has shrunk");
    }
    if (lastStart + chunk.size() > maxSize && !earlier.isEmpty()) {
      dropOldChunks(chunk.size());
    }
    long from = Math.max(lastSize, Chunk.HEADER_SIZE);
    try {
      redactor.copy(source, from, chunk.size(), file.position(lastStart + from));
      // The header goes last: until then it describes the bytes that were already there.
      file.write(chunk.header(), lastStart);
    } catch (IOException diskFull) {
      file.truncate(lastStart + lastSize);
      throw diskFull;
    }
    lastSize = chunk.size();
  }

  public boolean isTooLarge() {
    return lastStart + lastSize > maxSize;
  }

  @Override
  public void close() throws IOException {
    file.close();
  }

  /** Leaves a quarter free, since each drop copies the rest. */
  private void dropOldChunks(long needed) throws IOException {
    long dropped = 0;
    while (!earlier.isEmpty() && lastStart - dropped + needed > maxSize / 4 * 3) {
      dropped += earlier.remove();
    }
    try (FileChannel old = file) {
      file = replace(old, dropped);
    }
    lastStart -= dropped;
  }

  /** A new file, so that a reader, or another JVM with the same file name, is not disturbed. */
  private FileChannel replace(@Nullable FileChannel old, long from) throws IOException {
    Path part =
        path.resolveSibling(path.getFileName() + "." + ProcessHandle.current().pid() + ".part");
    FileChannel fresh = FileChannel.open(part, CREATE, TRUNCATE_EXISTING, READ, WRITE);
    try {
      for (long next = from; old != null && next < lastStart + lastSize; ) {
        next += old.transferTo(next, lastStart + lastSize - next, fresh);
      }
      if (old != null) {
        // Windows replaces no file that is open.
        old.close();
      }
      Files.move(part, path, StandardCopyOption.ATOMIC_MOVE);
      return fresh;
    } catch (IOException e) {
      fresh.close();
      Files.deleteIfExists(part);
      throw e;
    }
  }
}
