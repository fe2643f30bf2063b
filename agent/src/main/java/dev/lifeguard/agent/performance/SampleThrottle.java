package dev.lifeguard.agent.performance;

import java.util.concurrent.TimeUnit;

/**
 * Chooses JFR's limit on allocation samples.
 *
 * <p>JFR considers a sample each time a thread has filled its allocation buffer, which can hold
 * megabytes. Its throttle drops the first one in each fifth of a second, so a game that fills fewer
 * than five buffers a second gets none at all. The throttle is thus off for as long as the
 * recording has room for them all.
 */
final class SampleThrottle {
  static final String OFF = "off";

  /** A short run needs many samples a second. A long one has enough, and must grow slowly. */
  static final String EARLY = "150/s";

  static final String LATER = "30/s";

  private static final long EARLY_NANOS = TimeUnit.SECONDS.toNanos(15);

  /** The budget learns of events a second late. Above this rate, that could be megabytes. */
  private static final double FAST_BYTES_PER_SECOND = 256e6;

  /** Keeps recurring bursts from changing the setting all the time. */
  private static final long MIN_SLOW_NANOS = TimeUnit.SECONDS.toNanos(1);

  /** An event takes about 25 bytes, so this allows 0.6 MB a minute. */
  private final EventBudget budget = new EventBudget(400, 4000);

  private long age;
  private long slowNanos = MIN_SLOW_NANOS;

  /**
   * Takes an interval of the run, and how many of the JDK's events the file has so far. {@code
   * bytes} is {@link Long#MAX_VALUE} if it is unknown.
   */
  void add(long nanos, long bytes, long events) {
    budget.update(nanos, events);
    age += nanos;
    slowNanos = bytes * 1e9 > FAST_BYTES_PER_SECOND * nanos ? 0 : slowNanos + nanos;
  }

  /** The value for the event's {@code throttle} setting. */
  String setting() {
    if (slowNanos >= MIN_SLOW_NANOS && !budget.isSpent()) {
      return OFF;
    }
    return age < EARLY_NANOS ? EARLY : LATER;
  }
}
