package dev.lifeguard.agent.record.file;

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
public final class Repository {
  private final Set<Path> done = new HashSet<>();
  private volatile @Nullable File folder;
  private @Nullable Path current;

  /** Chunks that are there already belong to other recordings. */
  public Repository() {
    done.addAll(list());
  }

  /** Copies all that has been flushed since the last call. Returns the size of the open chunk. */
  public long copyTo(RingFile file) throws IOException {
    List<Path> paths = list();
    done.retainAll(new HashSet<>(paths));
    // Names are in local time, which can go backwards.
    Map<Long, Path> byStart = new TreeMap<>();
    for (Path path : paths) {
      if (!done.contains(path)) {
        try (FileChannel source = FileChannel.open(path)) {
          Chunk chunk = Chunk.read(source);
          if (chunk != null) {
            byStart.put(chunk.startNanos(), path);
          } else if (path.equals(current)) {
            return 0;
          }
        } catch (NoSuchFileException droppedByJfr) {
          // Later chunks repeat all that must not be lost.
        }
      }
    }
    for (Path path : byStart.values()) {
      try (FileChannel source = FileChannel.open(path)) {
        Chunk chunk = Chunk.read(source);
        if (chunk == null) {
          return 0;
        }
        if (!path.equals(current)) {
          file.startChunk();
          current = path;
        }
        file.extend(source, chunk);
        if (!chunk.finished()) {
          return chunk.size();
        }
        done.add(path);
      } catch (NoSuchFileException droppedByJfr) {
        // As above.
      }
    }
    return 0;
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
