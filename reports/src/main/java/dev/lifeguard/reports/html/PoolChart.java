package dev.lifeguard.reports.html;

import dev.lifeguard.reports.model.Formats;
import dev.lifeguard.reports.model.Timeline;
import java.util.List;

/**
 * One pool through one run.
 *
 * @param id of the element that holds its figures, which several drawings of it share
 */
record PoolChart(String id, Timeline timeline, Pauses pauses) {

  /**
   * The collector's pauses in one run, which all its charts share.
   *
   * @param source the name of the run's recording
   */
  record Pauses(String id, String source, List<Timeline.Pause> all) {}

  boolean hasLost() {
    return timeline.samples().stream().anyMatch(sample -> sample.lost() > 0);
  }

  String longestPause() {
    return Formats.millis(pauses.all().stream().mapToLong(Timeline.Pause::nanos).max().orElse(0));
  }

  /** Whether it was judged from the heap, some time after it began. */
  static boolean isDetectedLate(Timeline.FirstSeen seen) {
    return seen.kind().countsObjects();
  }

  static String caption(Timeline.FirstSeen seen) {
    String time = Formats.duration(seen.millis());
    return seen.kindId()
        + (isDetectedLate(seen)
            ? " detected at " + time + " (it began earlier)"
            : " first seen at " + time);
  }
}
