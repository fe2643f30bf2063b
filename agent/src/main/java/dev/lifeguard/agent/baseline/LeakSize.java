package dev.lifeguard.agent.baseline;

/**
 * How large a leak or growth is, in a form that can be compared between runs of different length.
 *
 * @param objects those that were not released, in all runs
 * @param acquires those of all pools of the same type, in all runs
 * @param runs how many runs had the finding
 */
public record LeakSize(long objects, long acquires, long runs) {
  /** Chance alone makes small counts differ by a large factor. */
  private static final int MIN_MORE_OBJECTS = 20;

  private static final int SHARE_FACTOR = 3;

  /** For a leak that already took most acquires, and so cannot triple its share. */
  private static final int COUNT_FACTOR = 100;

  /** A run that is merely longer loses more objects, but the same share of its acquires. */
  public boolean hasMuchLargerShareThan(LeakSize other) {
    return hasMoreObjectsThan(other) && share() >= SHARE_FACTOR * other.share();
  }

  boolean isMuchWorseThan(LeakSize accepted) {
    return hasMuchLargerShareThan(accepted)
        || (hasMoreObjectsThan(accepted) && perRun() >= COUNT_FACTOR * accepted.perRun());
  }

  private boolean hasMoreObjectsThan(LeakSize other) {
    return perRun() >= other.perRun() + MIN_MORE_OBJECTS;
  }

  private double perRun() {
    return (double) objects / Math.max(1, runs);
  }

  private double share() {
    return (double) objects / Math.max(1, Math.max(objects, acquires));
  }
}
