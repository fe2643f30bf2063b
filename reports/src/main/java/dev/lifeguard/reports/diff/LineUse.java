package dev.lifeguard.reports.diff;

import dev.lifeguard.reports.model.SiteUse;
import java.util.List;

/**
 * How often a finding's line ran in one report.
 *
 * @param operations its acquires, or its releases
 * @param inUse objects that it acquired and that were not released
 */
record LineUse(State state, long operations, long inUse) {
  enum State {
    RAN,
    NOT_RUN,
    /** The code no longer has the call. */
    REMOVED,
    /** Its method has changed, and only some of the lines that it may be now ran. */
    UNCERTAIN
  }

  static LineUse none(State state) {
    return new LineUse(state, 0, 0);
  }

  /** The sum of these lines' acquires or releases. */
  static LineUse of(List<SiteUse> uses, boolean acquires) {
    long operations = 0;
    long inUse = 0;
    for (SiteUse use : uses) {
      operations += acquires ? use.acquires() : use.releases();
      inUse += use.inUse();
    }
    return new LineUse(operations > 0 ? State.RAN : State.NOT_RUN, operations, inUse);
  }
}
