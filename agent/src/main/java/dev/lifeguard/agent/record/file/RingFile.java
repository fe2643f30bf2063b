package dev.lifeguard.agent.record.file;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.TRUNCATE_EXISTING;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The user's file: a sequence of chunks, of which the last may grow and the first may be dropped.
 * It is a valid recording after each step, so it survives a game that is killed. A step that runs
 * out of memory leaves it valid too, and can be repeated.
 */
public final class RingFile implements Closeable {
  private static final int BUFFER_SIZE = 1 << 16;

  static final Mover ATOMIC_MOVE =
      (from, to) -> Files.move(from, to, StandardCopyOption.ATOMIC_MOVE);

  /** Moves a file over another. */
  interface Mover {
    void move(Path from, Path to) throws IOException;
  }

  private final TargetFile target;
  private final long maxSize;
  private final SecretRedactor redactor;
  private final Mover mover;

  /** The sizes of the chunks before the last. */
  private final Deque<Long> earlier = new ArrayDeque<>();

  private FileChannel file;

  /** Identifies the open file, on systems that have such a key. */
  private @Nullable Object fileKey;

  private long lastStart;
  private long lastSize;

  /** Where the last {@code lifeguard.Run} event ends; 0 or less if there is none. */
  private long runEventEnd;

  public RingFile(TargetFile target, long maxSize, SecretRedactor redactor) throws IOException {
    this(target, maxSize, redactor, ATOMIC_MOVE);
  }

  RingFile(TargetFile target, long maxSize, SecretRedactor redactor, Mover mover)
      throws IOException {
    this.mover = mover;
    this.target = target;
    this.maxSize = maxSize;
    this.redactor = redactor;
    file = target.open();
    fileKey = keyOf(target.path());
  }

  /** Does nothing if the last chunk is still empty. */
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
      long runEnd = redactor.copy(source, from, chunk.size(), file.position(lastStart + from));
      // The header goes last: until then it describes the bytes that were already there.
      file.write(chunk.header(), lastStart);
      runEventEnd = runEnd > 0 ? lastStart + runEnd : runEventEnd;
    } catch (IOException | OutOfMemoryError diskOrHeapFull) {
      // The JDK's reader refuses a file with any bytes after its last chunk.
      file.truncate(size());
      throw diskOrHeapFull;
    }
    lastSize = chunk.size();
  }

  /** Writes the file again if it, or its folder, was deleted. The open channel still has it all. */
  public void restoreIfDeleted() throws IOException {
    try {
      if (Objects.equals(keyOf(target.path()), fileKey)) {
        return;
      }
    } catch (NoSuchFileException deleted) {
      // It is restored below.
    }
    FileChannel fresh = target.open();
    FileChannel unused = fresh;
    try {
      copy(file, 0, fresh);
      fileKey = keyOf(target.path());
      unused = file;
      file = fresh;
    } finally {
      unused.close();
    }
  }

  /** Sets {@code stoppedEarly} in the last run event. This works even if the disk is full. */
  public void markStoppedEarly() throws IOException {
    if (runEventEnd > 0) {
      FileChannels.writeFully(file, ByteBuffer.wrap(new byte[] {1}), runEventEnd - 1);
    }
  }

  public boolean hasData() {
    return size() > 0;
  }

  public long jdkBytesCopied() {
    return redactor.jdkBytesCopied();
  }

  public boolean isTooLarge() {
    return size() > maxSize;
  }

  @Override
  public void close() throws IOException {
    file.close();
  }

  private long size() {
    return lastStart + lastSize;
  }

  /** Leaves a quarter free, since each drop copies the rest. */
  private void dropOldChunks(long needed) throws IOException {
    long dropped = 0;
    int droppedChunks = 0;
    for (long size : earlier) {
      if (lastStart - dropped + needed > maxSize / 4 * 3) {
        dropped += size;
        droppedChunks++;
      }
    }
    FileChannel old = file;
    try {
      replaceWithTail(dropped);
    } catch (IOException cannotReplace) {
      // Windows replaces no file that anyone has open. This way is safe only if we are not killed.
      copy(file, dropped, file);
      file.truncate(size() - dropped);
    }
    // The file has changed, so nothing may run out of memory until the fields have changed too.
    for (int i = 0; i < droppedChunks; i++) {
      earlier.remove();
    }
    lastStart -= dropped;
    runEventEnd -= dropped;
    if (old != file) {
      old.close();
    }
  }

  /** Replaces the file in one step, so that neither a reader nor a kill finds it half written. */
  private void replaceWithTail(long from) throws IOException {
    Path path = target.path().toRealPath();
    Path part =
        path.resolveSibling(path.getFileName() + "." + ProcessHandle.current().pid() + ".part");
    FileChannel fresh = FileChannel.open(part, CREATE, TRUNCATE_EXISTING, READ, WRITE);
    try {
      TargetFile.tryLock(fresh);
      copy(file, from, fresh);
      Object freshKey = keyOf(part);
      mover.move(part, path);
      file = fresh;
      fileKey = freshKey;
    } finally {
      if (file != fresh) {
        fresh.close();
        Files.deleteIfExists(part);
      }
    }
  }

  /** Copies our data from an offset on to the start of {@code out}, which may be the same file. */
  private void copy(FileChannel in, long from, FileChannel out) throws IOException {
    ByteBuffer buffer = ByteBuffer.allocate(BUFFER_SIZE);
    for (long next = from; next < size(); next += buffer.limit()) {
      buffer.clear().limit((int) Math.min(BUFFER_SIZE, size() - next));
      FileChannels.writeFully(out, FileChannels.readFully(in, buffer, next), next - from);
    }
  }

  private static @Nullable Object keyOf(Path path) throws IOException {
    return Files.readAttributes(path, BasicFileAttributes.class).fileKey();
  }
}
