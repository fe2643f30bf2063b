package dev.lifeguard.reports.reading;

import dev.lifeguard.reports.model.FrameStats;
import dev.lifeguard.reports.model.GcStats;
import dev.lifeguard.reports.model.PerformanceTimeline;
import dev.lifeguard.reports.model.PerformanceTimeline.Point;
import org.jspecify.annotations.Nullable;

/** One run's frames, collections and garbage, before runs are merged. */
public final class RunPerformance {
  final @Nullable FrameStats frames;
  final GcStats gc;

  /** All of play as one stretch of time, or null if its garbage is unknown. */
  final @Nullable Point play;

  final SampleTotals samples;
  final PerformanceTimeline timeline;

  RunPerformance(
      @Nullable FrameStats frames,
      GcStats gc,
      @Nullable Point play,
      SampleTotals samples,
      PerformanceTimeline timeline) {
    this.frames = frames;
    this.gc = gc;
    this.play = play;
    this.samples = samples;
    this.timeline = timeline;
  }
}
