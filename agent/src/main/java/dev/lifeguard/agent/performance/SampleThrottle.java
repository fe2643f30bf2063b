package dev.lifeguard.agent.performance;

import java.util.concurrent.TimeUnit;

/**
 * Chooses JFR's limit on allocation samples.
 *
 * <p>JFR considers a sample each time a thread has filled its allocation buffer, which can hold
 * megabytes. Its throttle drops the first one in each fifth of a second, so a game that fills fewer
 * than five buffers a second gets none at all. The throttle is thus off while allocation is slow.
 */
final class SampleThrottle {
  static final String OFF = "off";

  /** A short run needs many samples a second. A long one has enough, and must grow slowly. */
  static final String EARLY = "150/s";

  static final String LATER = "30/s";

  private static final long EARLY_NANOS = TimeUnit.SECONDS.toNanos(15);

  /** At this rate, even buffers of 4 MB fill often enough for the throttle. */
  private static final double FAST_BYTES_PER_SECOND = 32e6;

  /** Keeps recurring bursts from changing the setting all the time. */
  private static final long MIN_SLOW_NANOS = TimeUnit.SECONDS.toNanos(1);

  private long age;
  private long slowNanos;

  /** Takes an interval of the run. {@code bytes} is {@link Long#MAX_VALUE} if it is unknown. */
  void add(long nanos, long bytes) {
    age += nanos;
    slowNanos = bytes * 1e9 > FAST_BYTES_PER_SECOND * nanos ? 0 : slowNanos + nanos;
  }

  /** The value for the event's {@code throttle} setting. */
  String setting() {
    if (slowNanos >= MIN_SLOW_NANOS) {
      return OFF;
    }
    return age < EARLY_NANOS ? EARLY : LATER;
  }
}
