package dev.lifeguard.reports.reading;

import dev.lifeguard.reports.model.PerformanceTimeline.Point;

/** The time from the first of some allocation samples of a run to the last. */
final class SamplePeriod {
  /** A moment is at most this long, and at most a tenth of play. */
  private static final long MAX_MOMENT_MILLIS = 2000;

  /** How often a line that allocates steadily may be taken for a one-off. */
  private static final double MAX_CHANCE = 0.001;

  private long first = Long.MAX_VALUE;
  private long last = Long.MIN_VALUE;

  void add(long millis) {
    first = Math.min(first, millis);
    last = Math.max(last, millis);
  }

  boolean contains(Point interval) {
    return interval.startMillis() >= first && interval.millis() <= last;
  }

  /** Whether this many samples lie too close together for a line that allocates all the time. */
  boolean isOneMoment(long samples, long playMillis) {
    // JFR's throttle takes the samples of one window close together.
    double length = (double) Math.max(last - first, SampleReading.GROUP_MILLIS);
    return length <= Math.min(MAX_MOMENT_MILLIS, playMillis / 10)
        && samples * Math.pow(length / playMillis, samples - 1.0) <= MAX_CHANCE;
  }
}
