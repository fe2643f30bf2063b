package dev.lifeguard.reports.model;

/**
 * A pool's figures, in objects. Over several runs the peaks are the highest of any run, and all
 * else is a sum.
 *
 * @param recentPeakInUse the most in use at one time during at least the later half of the acquires
 * @param lost collected while in use; they stay counted in {@code inUse}
 * @param bytesInUse for buffers, the capacity of those in use; otherwise 0
 */
public record Counts(
    long acquires,
    long releases,
    long created,
    long discarded,
    long swept,
    long inUse,
    long peakInUse,
    long recentPeakInUse,
    long idle,
    long lost,
    long bytesInUse) {

  /** The figures of this run and another together. */
  public Counts plus(Counts other) {
    return new Counts(
        acquires + other.acquires,
        releases + other.releases,
        created + other.created,
        discarded + other.discarded,
        swept + other.swept,
        inUse + other.inUse,
        Math.max(peakInUse, other.peakInUse),
        Math.max(recentPeakInUse, other.recentPeakInUse),
        idle + other.idle,
        lost + other.lost,
        bytesInUse + other.bytesInUse);
  }

  /** How many fewer objects were made than if each acquire had been a {@code new}. */
  public long reused() {
    return Math.max(0, acquires - created);
  }

  /** {@link #reused} as a share of the acquires, from 0 to 1. */
  public double reuseRate() {
    return acquires <= 0 ? 0 : (double) reused() / acquires;
  }
}
