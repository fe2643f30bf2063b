package dev.lifeguard.agent.judge.leak;

import java.util.Arrays;

/**
 * A histogram of when some unreturned objects were acquired. Time is the number of releases that
 * their pool had seen, so a level that is filled in one go falls into one bin, however large it is.
 */
final class AcquireTimes {
  private static final int BINS = 32;
  private static final int MIN_RELEASES = 16;
  private static final int MIN_OBJECTS = 4;

  private final int[] counts = new int[BINS];
  private float now;
  private int total;
  private int atStart;

  void reset(float releasesSoFar) {
    Arrays.fill(counts, 0);
    now = releasesSoFar;
    total = 0;
    atStart = 0;
  }

  void add(float releasesAtAcquire) {
    counts[releasesAtAcquire >= now ? BINS - 1 : (int) (releasesAtAcquire / now * BINS)]++;
    total++;
    atStart += releasesAtAcquire == 0 ? 1 : 0;
  }

  int total() {
    return total;
  }

  /** How many were acquired in the later half of the time. */
  int recent() {
    return sum(BINS / 2, BINS);
  }

  /**
   * Whether objects have stayed behind all through a long stretch in which others came back. In a
   * steady population old objects are rare, and a level's scenery dates from one moment.
   */
  boolean pilesUp() {
    int first = first();
    if (now < MIN_RELEASES || BINS - first < BINS / 3) {
      return false;
    }
    int firstQuarter = sum(first, quarter(1));
    int secondQuarter = sum(quarter(1), quarter(2));
    int thirdQuarter = sum(quarter(2), quarter(3));
    // The first bin may hold scenery. At a steady rate the first half has twice the third quarter.
    int firstHalf = firstQuarter - counts[first] + 1 + secondQuarter;
    return secondQuarter > 0
        && thirdQuarter > 0
        && firstHalf + thirdQuarter >= MIN_OBJECTS
        && firstHalf >= thirdQuarter;
  }

  /** Whether far more objects date from before the first release than from any later moment. */
  boolean startsWithABatch() {
    return atStart >= MIN_OBJECTS && atStart > 2 * (total - atStart) / BINS;
  }

  /** Whether they pile up, and have gone on doing so until now. */
  boolean stillPilesUp() {
    return pilesUp() && sum(quarter(3), BINS) > 0;
  }

  /** The bin at which this many quarters of the time since the oldest object have passed. */
  private int quarter(int quarters) {
    return first() + (BINS - first()) * quarters / 4;
  }

  private int first() {
    int first = 0;
    while (first < BINS && counts[first] == 0) {
      first++;
    }
    return first;
  }

  private int sum(int from, int to) {
    int sum = 0;
    for (int bin = from; bin < to; bin++) {
      sum += counts[bin];
    }
    return sum;
  }
}
