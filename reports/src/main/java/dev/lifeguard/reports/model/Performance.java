package dev.lifeguard.reports.model;

import org.jspecify.annotations.Nullable;

/**
 * How smoothly the game ran.
 *
 * @param frames null if no frame method was called
 * @param garbage null if the run was too short, or its agent did not measure garbage
 * @param timeline over several runs, that of the run with the most long frames
 */
public record Performance(
    @Nullable FrameStats frames,
    GcStats gc,
    @Nullable Garbage garbage,
    PerformanceTimeline timeline) {

  public static final Performance NONE =
      new Performance(null, GcStats.NONE, null, PerformanceTimeline.NONE);

  /** Whether the agent measured frames and garbage at all, which version 0.1.0 did not. */
  public boolean measured() {
    return !timeline.points().isEmpty();
  }
}
