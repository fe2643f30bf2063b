package dev.lifeguard.reports.reading;

import dev.lifeguard.reports.model.FrameStats;
import dev.lifeguard.reports.model.Garbage;
import dev.lifeguard.reports.model.GcStats;
import dev.lifeguard.reports.model.Performance;
import dev.lifeguard.reports.model.PerformanceTimeline;
import dev.lifeguard.reports.model.PerformanceTimeline.Point;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** Frames, collections and garbage over all runs. */
final class MergedPerformance {
  private final List<FrameStats> frames = new ArrayList<>();
  private final SampleTotals samples = new SampleTotals();
  private GcStats gc = GcStats.NONE;
  private PerformanceTimeline timeline = PerformanceTimeline.NONE;
  private long longFramesInTimeline = Long.MIN_VALUE;
  private long bytes;
  private long playNanos;
  private long bytesInFrames;
  private long framesInPlay;

  void add(RunPerformance run) {
    gc = gc.plus(run.gc);
    if (run.frames != null) {
      frames.add(run.frames);
    }
    long longFrames = run.frames == null ? -1 : run.frames.longFrames();
    if (!run.timeline.points().isEmpty() && longFrames > longFramesInTimeline) {
      timeline = run.timeline;
      longFramesInTimeline = longFrames;
    }
    Point play = run.play;
    if (play != null) {
      long games = Math.max(0, play.allocated());
      bytes += games;
      playNanos += play.elapsed();
      bytesInFrames += play.frames() > 0 ? games : 0;
      framesInPlay += play.frames();
      samples.addScaled(run.samples, games, play.elapsed() / 1_000_000);
    }
  }

  Performance total() {
    Garbage garbage =
        playNanos == 0
            ? null
            : new Garbage(
                bytes,
                playNanos,
                bytesInFrames,
                framesInPlay,
                samples.samples(),
                samples.isEnough(),
                samples.unsampledShare(),
                samples.ranked());
    return new Performance(allFrames(), gc, garbage, timeline);
  }

  private @Nullable FrameStats allFrames() {
    if (frames.isEmpty()) {
      return null;
    }
    FrameStats typical = medianRun();
    return new FrameStats(
        typical.method(),
        sum(FrameStats::count),
        typical.median(),
        typical.medianCall(),
        frames.stream().mapToLong(FrameStats::longest).max().orElse(0),
        sum(FrameStats::longFrames),
        sum(FrameStats::longFromGc),
        sum(FrameStats::longFromLifeguard),
        sum(FrameStats::waits));
  }

  /** The run with the median of the runs' medians, each weighted by its frames. */
  private FrameStats medianRun() {
    frames.sort(Comparator.comparingLong(FrameStats::median));
    long remaining = (sum(FrameStats::count) + 1) / 2;
    for (FrameStats run : frames) {
      remaining -= run.count();
      if (remaining <= 0) {
        return run;
      }
    }
    return frames.get(0);
  }

  private long sum(ToLongFunction<FrameStats> figure) {
    return frames.stream().mapToLong(figure).sum();
  }
}
