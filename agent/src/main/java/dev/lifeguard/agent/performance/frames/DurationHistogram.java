package dev.lifeguard.agent.performance.frames;

/**
 * Counts durations in fixed memory, to within 1%. One thread adds, and another may read figures
 * that are a moment old.
 */
final class DurationHistogram {
  private static final int PRECISION_BITS = 6;
  private static final int BUCKETS_PER_DOUBLING = 1 << PRECISION_BITS;

  /** About 18 minutes. Anything longer is counted as this. */
  private static final long MAX_NANOS = (1L << 40) - 1;

  private final long[] counts = new long[bucketOf(MAX_NANOS) + 1];

  void add(long nanos) {
    counts[bucketOf(Math.max(0, Math.min(nanos, MAX_NANOS)))]++;
  }

  /** Returns 0 if it is empty. */
  long median() {
    long remaining = (countFrom(0) + 1) / 2;
    for (int bucket = 0; bucket < counts.length; bucket++) {
      remaining -= counts[bucket];
      if (remaining <= 0) {
        return middleOf(bucket);
      }
    }
    return 0;
  }

  /** How many durations were at least this long. */
  long countFrom(long nanos) {
    long count = 0;
    for (int bucket = counts.length - 1; bucket >= 0 && middleOf(bucket) >= nanos; bucket--) {
      count += counts[bucket];
    }
    return count;
  }

  private static int bucketOf(long nanos) {
    int shift = Math.max(0, Long.SIZE - 1 - Long.numberOfLeadingZeros(nanos) - PRECISION_BITS);
    return shift * BUCKETS_PER_DOUBLING + (int) (nanos >> shift);
  }

  private static long middleOf(int bucket) {
    int shift = Math.max(0, bucket / BUCKETS_PER_DOUBLING - 1);
    return ((long) (bucket - shift * BUCKETS_PER_DOUBLING) << shift) + (1L << shift) / 2;
  }
}
