package dev.lifeguard.agent.record.file;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.File;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Chooses and opens the file for the recording. An earlier run's file is replaced. If another JVM
 * writes to the name during our run, it keeps the name, and ours gets the process id added.
 */
public final class TargetFile {
  /** A running JVM writes to its file far more often than this. */
  private static final long STALE_MILLIS = TimeUnit.SECONDS.toMillis(10);

  private static final int MAX_NAMES = 100;

  private final Path requested;
  private final long pid;

  /** When the requested file had last been written as this run began; 0 if there was none. */
  private final long earlierRunsTime;

  private volatile Path path;

  public TargetFile(Path requested, long pid) {
    this.requested = requested;
    this.pid = pid;
    path = requested;
    earlierRunsTime = lastModified(requested);
  }

  /** The name in use, which is relative if the requested one was. */
  public Path path() {
    return path;
  }

  public boolean exists() {
    return Files.exists(requested);
  }

  /**
   * Deletes an earlier run's file, which would pass for this run's if the JVM were killed before
   * JFR has started. It uses no file channel, since the first one makes the JDK read its settings.
   */
  public void deleteEarlierRun() {
    try {
      File file = new File(requested.toString()).getCanonicalFile();
      if (file.isFile()
          && file.canWrite()
          && file.lastModified() == earlierRunsTime
          && System.currentTimeMillis() - earlierRunsTime > STALE_MILLIS) {
        file.delete();
      }
    } catch (IOException ignored) {
      // Opening it will fail too, and that is reported.
    }
  }

  /** Opens an empty file, which is locked against other JVMs until the channel is closed. */
  FileChannel open() throws IOException {
    if (Files.exists(requested)
        && !(Files.isRegularFile(requested) && Files.isWritable(requested))) {
      throw new IOException("it is not a file that can be written");
    }
    Path folder = requested.toAbsolutePath().resolveSibling("");
    if (!Files.isDirectory(folder)) {
      Files.createDirectories(folder);
    }
    for (int attempt = 0; attempt < MAX_NAMES; attempt++) {
      Path candidate = attempt == 0 ? requested : alternative(attempt);
      FileChannel channel = openIfFree(candidate, attempt == 0 ? earlierRunsTime : 0);
      if (channel != null) {
        path = candidate;
        return channel;
      }
    }
    throw new IOException("other processes use this name and all its alternatives");
  }

  /** Returns false if another JVM has the lock. */
  static boolean tryLock(FileChannel channel) {
    try {
      // The region lies far behind the data, because Windows would keep readers out of it.
      return channel.tryLock(Long.MAX_VALUE - 1, 1, false) != null;
    } catch (OverlappingFileLockException heldInThisJvm) {
      return false;
    } catch (IOException noLocksOnThisFileSystem) {
      return true;
    }
  }

  private static @Nullable FileChannel openIfFree(Path candidate, long replaceableTime)
      throws IOException {
    FileChannel channel;
    try {
      channel = FileChannel.open(candidate, CREATE, READ, WRITE);
    } catch (FileSystemException e) {
      // On Windows, a program that has a file open can forbid others to write to it.
      if (Files.isRegularFile(candidate)) {
        return null;
      }
      throw e;
    }
    if (tryLock(channel) && (channel.size() == 0 || lastModified(candidate) == replaceableTime)) {
      return channel.truncate(0);
    }
    channel.close();
    return null;
  }

  /** {@code game-4711.jfr} for {@code game.jfr}, and then {@code game-4711-2.jfr}. */
  private Path alternative(int attempt) {
    String name = String.valueOf(requested.getFileName());
    int dot = name.lastIndexOf('.') > 0 ? name.lastIndexOf('.') : name.length();
    String suffix = "-" + pid + (attempt == 1 ? "" : "-" + attempt);
    return requested.resolveSibling(name.substring(0, dot) + suffix + name.substring(dot));
  }

  private static long lastModified(Path file) {
    try {
      return Files.getLastModifiedTime(file).toMillis();
    } catch (IOException absent) {
      return 0;
    }
  }
}
