package dev.lifeguard.reports.reading;

import dev.lifeguard.reports.model.Finding;
import dev.lifeguard.reports.model.FindingRuns;
import dev.lifeguard.reports.model.Run;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** One finding over all the runs that had it. */
final class MergedFinding {
  private final List<FindingRuns.InRun> found = new ArrayList<>();
  private Finding example;

  MergedFinding(Finding first) {
    example = first;
  }

  /** The worst is the example, and of equals the one that happened most often. */
  void add(Finding finding) {
    found.addAll(finding.seenIn().all());
    int order = finding.severity().compareTo(example.severity());
    if (order < 0 || (order == 0 && finding.count() > example.count())) {
      example = finding;
    }
  }

  Finding total(List<Run> runs) {
    return total(example, found, runs);
  }

  /** The example with the counts of those runs, out of all runs of the report. */
  static Finding total(Finding example, List<FindingRuns.InRun> found, List<Run> runs) {
    long count = 0;
    Set<String> hadIt = new HashSet<>();
    for (FindingRuns.InRun run : found) {
      count += run.count();
      hadIt.add(run.runId());
    }
    int checked = 0;
    for (Run run : runs) {
      checked += run.checksFor(example.kind()) || hadIt.contains(run.id()) ? 1 : 0;
    }
    FindingRuns own = example.seenIn();
    return example.withTotals(
        count, new FindingRuns(List.copyOf(found), checked, own.example(), own.timeline()));
  }
}
