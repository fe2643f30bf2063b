package dev.lifeguard.agent.record.file;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.File;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;

/**
 * Deletes the JFR repositories of JVMs that were killed. A JVM that is killed leaves JFR's folder
 * behind, and most games end so. We mark the folder while it holds only what our file has too, and
 * a later run removes the marked folders of dead JVMs.
 */
public final class StaleRepositoryCleaner {
  static final String MARK = "lifeguard-only";

  /** A JVM in another container has a process id that says nothing here, but keeps writing. */
  private static final long QUIET_MILLIS = TimeUnit.MINUTES.toMillis(1);

  private final Path own;

  public StaleRepositoryCleaner(Path ownFolder) {
    own = ownFolder;
  }

  public void markAndRemoveStale() {
    try (DirectoryStream<Path> others = Files.newDirectoryStream(own.getParent())) {
      Files.write(own.resolve(MARK), new byte[0]);
      for (Path other : others) {
        if (isStale(other)) {
          remove(other.toFile());
        }
      }
    } catch (IOException | RuntimeException onlyTidying) {
      // They stay until the system empties its temporary folder.
    }
  }

  /** Another recording now keeps its chunks here too, and its owner may want them after a crash. */
  public void unmark() {
    own.resolve(MARK).toFile().delete();
  }

  private boolean isStale(Path folder) throws IOException {
    String name = folder.getFileName().toString();
    // JFR names it for the date, the time and the process.
    String[] parts = name.split("_", -1);
    return parts.length == 7
        && Files.isDirectory(folder, NOFOLLOW_LINKS)
        && Files.exists(folder.resolve(MARK))
        && Files.getOwner(folder).equals(Files.getOwner(own))
        && ProcessHandle.of(Long.parseLong(parts[6])).isEmpty();
  }

  private static void remove(File folder) {
    File[] files = folder.listFiles((parent, name) -> name.endsWith(".jfr") || name.equals(MARK));
    if (files == null) {
      return;
    }
    for (File file : files) {
      if (System.currentTimeMillis() - file.lastModified() < QUIET_MILLIS) {
        return;
      }
    }
    for (File file : files) {
      file.delete();
    }
    folder.delete();
  }
}
