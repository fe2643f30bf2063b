package dev.lifeguard.agent;

import java.io.File;
import java.lang.instrument.Instrumentation;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Finds the recording of a game that this JVM has launched with its own options, as libGDX's
 * StartupHelper does. The launcher ends last, so its line is the one that the user reads.
 */
final class ChildRecordings {
  private final Path ownFile;
  private final long pid;
  private final Instrumentation instrumentation;
  private final long started = System.currentTimeMillis();

  ChildRecordings(Path ownFile, long pid, Instrumentation instrumentation) {
    this.ownFile = ownFile;
    this.pid = pid;
    this.instrumentation = instrumentation;
  }

  /** The file that was written last during this run, under our name with any process id. */
  @Nullable Path newest() {
    File[] siblings =
        hasStartedAProcess()
            ? ownFile.toAbsolutePath().resolveSibling("").toFile().listFiles()
            : null;
    if (siblings == null) {
      return null;
    }
    String quoted = Pattern.quote(String.valueOf(ownFile.getFileName()));
    Pattern names = Pattern.compile(quoted.replace(Long.toString(pid), "\\E\\d+\\Q"));
    Path newest = null;
    long newestTime = started;
    for (File sibling : siblings) {
      if (names.matcher(sibling.getName()).matches() && sibling.lastModified() >= newestTime) {
        newest = ownFile.resolveSibling(sibling.getName());
        newestTime = sibling.lastModified();
      }
    }
    return newest;
  }

  private boolean hasStartedAProcess() {
    for (Class<?> type : instrumentation.getAllLoadedClasses()) {
      if (type.getSuperclass() == Process.class) {
        return true;
      }
    }
    return false;
  }
}
