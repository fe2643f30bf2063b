package dev.lifeguard.agent.record.file;

import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Finds the chunks in JFR's repository folder, and remembers how far each has been copied. */
public final class Repository implements Closeable {
  private final Set<Path> seen = new HashSet<>();
  private volatile @Nullable File folder;

  /**
   * The chunk that is being copied. It stays open, in case a system empties its temporary folder.
   */
  private @Nullable FileChannel current;

  /** Chunks that are there already belong to other recordings. */
  public Repository() {
    seen.addAll(list());
  }

  /** Copies all that has been flushed since the last call. Returns the size of the open chunk. */
  public long copyTo(RingFile file) throws IOException {
    while (true) {
      if (current == null) {
        // This comes first, so that it is repeated if it runs out of memory.
        file.startChunk();
        current = openNextChunk();
        if (current == null) {
          return 0;
        }
      }
      Chunk chunk = Chunk.read(current);
      if (chunk == null) {
        return 0;
      }
      file.extend(current, chunk);
      if (!chunk.finished()) {
        return chunk.size();
      }
      close();
    }
  }

  @Override
  public void close() throws IOException {
    if (current != null) {
      current.close();
      current = null;
    }
  }

  /**
   * The oldest that has data and has not been copied. Names are no guide: they are in local time.
   */
  private @Nullable FileChannel openNextChunk() throws IOException {
    List<Path> paths = list();
    seen.retainAll(new HashSet<>(paths));
    paths.removeAll(seen);
    Map<Long, Path> byStart = new TreeMap<>();
    for (Path path : paths) {
      try (FileChannel source = open(path)) {
        Chunk chunk = source == null ? null : Chunk.read(source);
        if (chunk != null) {
          byStart.put(chunk.startNanos(), path);
        }
      }
    }
    for (Path path : byStart.values()) {
      FileChannel source = open(path);
      if (source != null) {
        seen.add(path);
        return source;
      }
    }
    return null;
  }

  /** Returns null if JFR has dropped the chunk. Later ones repeat all that must not be lost. */
  private static @Nullable FileChannel open(Path chunk) throws IOException {
    try {
      return FileChannel.open(chunk);
    } catch (NoSuchFileException dropped) {
      return null;
    }
  }

  private List<Path> list() {
    File where = folder();
    File[] files = where == null ? null : where.listFiles();
    List<Path> chunks = new ArrayList<>();
    for (File file : files == null ? new File[0] : files) {
      if (file.getName().endsWith(".jfr")) {
        chunks.add(file.toPath());
      }
    }
    return chunks;
  }

  /** Null until JFR has made it. The game may replace the properties, so the answer is kept. */
  public @Nullable File folder() {
    String property = System.getProperty("jdk.jfr.repository");
    folder = property == null ? folder : new File(property);
    return folder;
  }
}
