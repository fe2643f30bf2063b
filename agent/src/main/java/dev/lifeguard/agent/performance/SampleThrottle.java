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
  private static final double FAST_BYTES_PER_SECOND = 600e6;

  /** Keeps recurring bursts from changing the setting all the time. */
  private static final long MIN_SLOW_NANOS = TimeUnit.SECONDS.toNanos(1);

  /** In bytes: 0.9 MB a minute. An event takes about 16, and a new stack a few hundred. */
  private final EventBudget budget = new EventBudget(15_000, 200_000);

  private long age;
  private long slowNanos = MIN_SLOW_NANOS;

  /**
   * Takes an interval of the run, and the bytes of events and stacks that are {@code written} so
   * far. {@code bytes} is what the game allocated, or {@link Long#MAX_VALUE} if that is unknown.
   */
  void add(long nanos, long bytes, long written) {
    budget.update(nanos, written);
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
