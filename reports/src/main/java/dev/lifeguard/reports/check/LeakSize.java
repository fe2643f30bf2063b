package dev.lifeguard.reports.check;

/**
 * How large a leak or growth is, in a form that can be compared between runs of different length.
 *
 * @param objects those that were not released, in all runs
 * @param acquires those of all pools of the same type, in all runs
 * @param runs how many runs had the finding
 */
record LeakSize(long objects, long acquires, long runs) {
  /** Chance alone makes small counts differ by a large factor. */
  private static final int MIN_MORE_OBJECTS = 20;

  private static final int SHARE_FACTOR = 3;

  /** For a leak that already took most acquires, and so cannot triple its share. */
  private static final int COUNT_FACTOR = 100;

  /** A run that is merely longer loses more objects, but the same share of its acquires. */
  boolean isMuchWorseThan(LeakSize accepted) {
    return perRun() >= accepted.perRun() + MIN_MORE_OBJECTS
        && (share() >= SHARE_FACTOR * accepted.share()
            || perRun() >= COUNT_FACTOR * accepted.perRun());
  }

  private double perRun() {
    return (double) objects / Math.max(1, runs);
  }

  private double share() {
    return (double) objects / Math.max(1, Math.max(objects, acquires));
  }
}
