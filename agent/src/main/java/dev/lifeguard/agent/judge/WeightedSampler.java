package dev.lifeguard.agent.judge;

import dev.lifeguard.agent.catalog.SiteRegistry;

/**
 * Spaces out the events of busy sites, by sampling one in every {@code interval} of a site's
 * operations. The interval is the same for all sites, so their samples are in proportion, and it
 * follows the game's pace. A sample's weight is the number of its site's operations since the
 * sample before.
 *
 * <p>Threads write here without a lock. A lost update makes one weight a little too small.
 */
final class WeightedSampler {
  private static final int MIN_INTERVAL = 16;
  private static final int MAX_INTERVAL = 1 << 29;

  /** After this many samples within a second, the interval doubles. */
  private static final int MAX_SAMPLES = 16;

  /** Until it doubles again. A site's last operations have no sample, so it must not run ahead. */
  private static final int SAMPLES_AFTER_DOUBLING = 64;

  /** After a second with fewer samples, the interval halves. */
  private static final int MIN_SAMPLES = 4;

  /**
   * The ledger reports a busy site's operations in steps of 1/128 of its total, up to this size. A
   * shorter interval would take every step, and so sample all busy sites equally often.
   */
  private static final int MAX_LEDGER_STEP = 4096;

  private final int[] unsampled = new int[SiteRegistry.LIMIT + 1];
  private int interval = MIN_INTERVAL;
  private int samplesLeft = MAX_SAMPLES;
  private int samplesThisSecond;
  private long sampledOperations;

  /** Counts operations at the site, and returns whether a sample is due there. */
  boolean add(int site, long operations) {
    int total = (int) Math.min(Integer.MAX_VALUE, unsampled[site] + operations);
    unsampled[site] = total;
    // A fixed interval could keep in step with the game's loop, and see only one of its callers.
    return total >= interval + (Long.hashCode(sampledOperations * 0x9E3779B97F4A7C15L) & 3);
  }

  /** Takes a sample at the site, and returns its weight. */
  int take(int site) {
    int weight = unsampled[site];
    unsampled[site] = 0;
    sampledOperations += weight;
    if (weight >= interval) {
      samplesThisSecond++;
      if (--samplesLeft <= 0) {
        samplesLeft = SAMPLES_AFTER_DOUBLING;
        interval = Math.min(MAX_INTERVAL, 2 * interval);
      }
    }
    return weight;
  }

  void secondPassed() {
    int shortest = (int) Math.max(MIN_INTERVAL, Math.min(MAX_LEDGER_STEP, sampledOperations >> 7));
    interval = Math.max(shortest, samplesThisSecond < MIN_SAMPLES ? interval / 2 : interval);
    samplesThisSecond = 0;
    samplesLeft = MAX_SAMPLES;
  }
}
