package dev.lifeguard.reports.reading;

import dev.lifeguard.reports.reading.SampleClassifier.Origin;

/**
 * An allocation of one thread, and the bytes that it stands for.
 *
 * @param nanos since the start of the run
 */
record WeightedSample(long nanos, long threadId, Kind kind, long weight, Origin origin) {
  enum Kind {
    /** JFR's sample of an object or a string. */
    SMALL,
    /** JFR's sample of an array. */
    ARRAY,
    /** An allocation outside the thread's buffer (TLAB). JFR gives its exact size. */
    OUTSIDE_TLAB
  }

  long millis() {
    return nanos / 1_000_000;
  }

  WeightedSample withWeight(long other) {
    return new WeightedSample(nanos, threadId, kind, other, origin);
  }
}
