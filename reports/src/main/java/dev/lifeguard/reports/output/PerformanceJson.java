package dev.lifeguard.reports.output;

import dev.lifeguard.reports.model.FrameStats;
import dev.lifeguard.reports.model.Garbage;
import dev.lifeguard.reports.model.GarbageSite;
import dev.lifeguard.reports.model.GcStats;
import dev.lifeguard.reports.model.PerformanceTimeline;
import dev.lifeguard.reports.model.Report;
import dev.lifeguard.reports.performance.GarbageRemedy;
import dev.lifeguard.reports.performance.PoolWorth;
import org.jspecify.annotations.Nullable;

/** The JSON report's keys on frames, collections, garbage and what the pools are worth. */
final class PerformanceJson {
  private PerformanceJson() {}

  static @Nullable Object frames(Report report) {
    FrameStats frames = report.performance().frames();
    if (frames == null) {
      return null;
    }
    PerformanceTimeline timeline = report.performance().timeline();
    return new Json()
        .with("method", frames.method())
        .with("count", frames.count())
        .with("medianMillis", millis(frames.median()))
        .with("medianCallMillis", millis(frames.medianCall()))
        .with("longestMillis", millis(frames.longest()))
        .with("long", frames.longFrames())
        .with("longFromGc", frames.longFromGc())
        .with("longFromLifeguard", frames.longFromLifeguard())
        .with("waits", frames.waits())
        .with("longest", JsonReport.each(timeline.longFrames(), PerformanceJson::longFrame))
        .map();
  }

  static Json gc(Report report) {
    GcStats gc = report.performance().gc();
    return new Json()
        .with("count", gc.count())
        .with("longestMillis", millis(gc.longest()))
        .with("longestAtMostMillis", millis(gc.longestAtMost()))
        .with("totalMillis", millis(gc.total()))
        .with("explicit", gc.explicit())
        .with("lifeguardCount", gc.ownCount())
        .with("lifeguardMillis", millis(gc.ownTotal()))
        .with(
            "heap",
            JsonReport.each(
                report.performance().timeline().points(),
                point ->
                    new Json().with("atMillis", point.millis()).with("bytes", point.heapUsed())));
  }

  static Json garbage(Report report) {
    Garbage garbage = report.performance().garbage();
    return new Json()
        .with("bytesPerSecond", garbage == null ? null : garbage.bytesPerSecond())
        .with("bytesPerFrame", garbage == null ? null : garbage.bytesPerFrame())
        .with("playMillis", garbage == null ? 0 : garbage.nanos() / 1_000_000)
        .with("samples", garbage == null ? 0 : garbage.samples())
        .with("ranked", garbage != null && garbage.ranked())
        .with("sites", JsonReport.each(GarbageRemedy.of(report), PerformanceJson::site));
  }

  static Object worth(Report report) {
    return JsonReport.each(
        PoolWorth.ranked(report),
        worth ->
            new Json()
                .with("pool", worth.pool().name())
                .with("type", worth.pool().type())
                .with("savedBytes", worth.pool().garbageSaved())
                .with("upTo", worth.pool().savingIsUpperBound())
                .with("worthHaving", worth.worthHaving()));
  }

  private static Json site(GarbageRemedy remedy) {
    GarbageSite line = remedy.line();
    return new Json()
        .with("site", JsonReport.site(line.site()))
        .with("type", line.allocation().type())
        .with("via", line.allocation().via())
        .with("share", Math.floor(line.share() * 1000) / 1000)
        .with("samples", line.samples())
        .with("oneOff", line.oneOff())
        .with("action", remedy.action().key())
        .with("remedy", remedy.text());
  }

  private static Json longFrame(PerformanceTimeline.LongFrame frame) {
    return new Json()
        .with("atMillis", frame.millis())
        .with("millis", millis(frame.nanos()))
        .with("pauseMillis", millis(frame.pause()))
        .with("cause", frame.cause());
  }

  private static double millis(long nanos) {
    return nanos / 1e6;
  }
}
