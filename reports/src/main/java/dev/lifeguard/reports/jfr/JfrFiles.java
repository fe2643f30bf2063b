package dev.lifeguard.reports.jfr;

import dev.lifeguard.reports.model.Report;
import dev.lifeguard.reports.model.Run;
import dev.lifeguard.reports.reading.Merger;
import dev.lifeguard.reports.reading.RecordedRun;
import dev.lifeguard.reports.reading.UnreadableRecording;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntConsumer;

/** Merges recordings one at a time. A run that is in several counts once, from its fullest copy. */
public final class JfrFiles {
  private final List<Path> files;
  private final IntConsumer progress;
  private final Map<String, Run> fullest = new HashMap<>();
  private boolean mergedLesserCopy;

  private JfrFiles(List<Path> files, IntConsumer progress) {
    this.files = files;
    this.progress = progress;
  }

  /** The one report on all files. Progress is told how many have been read. */
  public static Report merge(List<Path> files, IntConsumer progress) throws UnreadableRecording {
    JfrFiles all = new JfrFiles(files, progress);
    Merger merger = all.pass();
    // Totals cannot be taken apart, and keeping every run's figures would take unbounded memory.
    // So in this rare case the files are read again, now knowing which copies to leave out.
    return (all.mergedLesserCopy ? all.pass() : merger).report();
  }

  private Merger pass() throws UnreadableRecording {
    Merger merger = new Merger();
    Set<String> merged = new HashSet<>();
    int done = 0;
    for (Path file : files) {
      for (RecordedRun figures : JfrFile.read(file).runs()) {
        Run run = figures.run();
        Run best = fullest.get(run.id());
        if (best != null && isFuller(best, run)) {
          continue;
        }
        fullest.put(run.id(), run);
        if (merged.add(run.id())) {
          merger.add(figures);
        } else if (best != null && isFuller(run, best)) {
          mergedLesserCopy = true;
        }
      }
      progress.accept(++done);
    }
    return merger;
  }

  private static boolean isFuller(Run one, Run other) {
    if (one.cutShort() != other.cutShort()) {
      return other.cutShort();
    }
    int order = one.lastSeen().compareTo(other.lastSeen());
    return order != 0 ? order > 0 : other.partial() && !one.partial();
  }
}
