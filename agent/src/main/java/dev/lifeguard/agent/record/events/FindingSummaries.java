package dev.lifeguard.agent.record.events;

import dev.lifeguard.agent.judge.Finding;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Writes a finding's summary as seldom as it can, because a person reads each one. */
final class FindingSummaries {
  private record Written(Finding.Severity severity, long count, String summary) {}

  /** By the finding's id. A withdrawn finding has no entry. */
  private final Map<String, Written> written = new HashMap<>();

  private final List<FindingSummaryEvent> due = new ArrayList<>();

  /** Each chunk needs its own copy, since older chunks may be dropped. */
  void offer(Finding finding, boolean chunkBoundary, boolean runEnded) {
    Written now = new Written(finding.severity, finding.count, finding.summary);
    Written before = finding.withdrawn ? written.remove(finding.id) : written.get(finding.id);
    boolean needed;
    if (finding.withdrawn) {
      needed = before != null;
    } else if (before == null || before.severity() != now.severity()) {
      // Information comes and goes as the game's populations do, so it waits.
      needed = chunkBoundary || before != null || finding.severity != Finding.Severity.INFO;
    } else {
      needed = runEnded ? !now.equals(before) : chunkBoundary;
    }
    if (needed) {
      due.add(EventFactory.summaryOf(finding));
      if (!finding.withdrawn) {
        written.put(finding.id, now);
      }
    }
  }

  /** Apart from {@link #offer}, which runs under a lock that the game's threads take. */
  void write() {
    due.forEach(FindingSummaryEvent::commit);
    due.clear();
  }
}
