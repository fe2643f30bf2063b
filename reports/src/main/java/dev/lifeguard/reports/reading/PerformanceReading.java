package dev.lifeguard.reports.reading;

import dev.lifeguard.reports.model.FrameStats;
import dev.lifeguard.reports.model.PerformanceTimeline;
import dev.lifeguard.reports.model.PerformanceTimeline.LongFrame;
import dev.lifeguard.reports.model.PerformanceTimeline.Point;
import dev.lifeguard.reports.model.Timeline;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** Gathers the events on frames, collections and garbage of one run, in bounded memory. */
final class PerformanceReading {
  private static final int MAX_INTERVALS = 1024;
  private static final int MAX_LONG_FRAMES = 100;

  final GcReading gc;

  private final long started;
  private final GameSources sources = new GameSources();
  private final SampleReading samples = new SampleReading(sources);
  private final Series<Point> intervals = new Series<>(MAX_INTERVALS, Point::join);
  private final Latest<String, FrameStats> frames = new Latest<>();
  private final Queue<LongFrame> longest =
      new PriorityQueue<>(Comparator.comparingLong(LongFrame::nanos));
  private boolean allocationKnown = true;
  private long lastOldThreadId = Long.MAX_VALUE;

  /** {@code started} is the start of the run, in nanoseconds since 1970. */
  PerformanceReading(long started, String javaVersion) {
    gc = new GcReading(javaVersion);
    this.started = started;
  }

  /** Takes the agent's events of a chunk before the JDK's. Ignores those on other subjects. */
  void add(EventFields event, long time) {
    switch (event.type()) {
      case EventFields.INTERVAL -> addInterval(event, time);
      case EventFields.FRAME_STATISTICS -> frames.offer("", time, () -> frameStats(event));
      case EventFields.LONG_FRAME -> addLongFrame(event);
      case EventFields.OWN_COLLECTION -> gc.addOwn(event, time);
      case EventFields.GAME_PACKAGE ->
          sources.addPackage(string(event, "name"), event.text("extension"));
      case EventFields.SOURCE_FILE ->
          sources.addFile(
              string(event, "className"), event.text("file"), string(event, "inlinedLines"));
      case EventFields.GARBAGE_COLLECTION -> gc.addCollection(event, time, millis(time));
      case EventFields.ALLOCATION_SAMPLE -> addSample(event, time, false);
      case EventFields.ALLOCATION_OUTSIDE_TLAB -> addSample(event, time, true);
      default -> {}
    }
  }

  RunPerformance figures(String source, boolean hasPools) {
    List<Point> all = intervals.points();
    Point play = allocationKnown ? PlayPeriod.of(all, hasPools).orElse(null) : null;
    FrameStats stats = frames.values().stream().findFirst().orElse(null);
    Series<Point> points = new Series<>(2 * Timeline.MAX_POINTS, Point::join);
    all.forEach(point -> points.add(point.millis(), point));
    long playStart = play == null ? 0 : play.startMillis();
    SampleTotals totals = samples.finish(playStart, play == null ? -1 : play.millis());
    totals.addUnsampled(all);
    return new RunPerformance(
        stats,
        gc.stats(),
        play,
        totals,
        new PerformanceTimeline(
            source, playStart, points.points(), gc.pauses(), gc.ownPauses(), longFrames(stats)));
  }

  /** A frame that was long by an early median may not be by the final one. */
  private List<LongFrame> longFrames(@Nullable FrameStats stats) {
    return longest.stream()
        .sorted(Comparator.comparingLong(LongFrame::nanos).reversed())
        .limit(stats == null ? 0 : Math.max(0, stats.longFrames()))
        .toList();
  }

  private void addInterval(EventFields event, long time) {
    allocationKnown &= event.flag("allocationKnown");
    lastOldThreadId = event.number("lastOldThreadId");
    gc.addTotals(event);
    intervals.add(
        millis(time),
        new Point(
            millis(time),
            Math.max(1, event.nanos("elapsed")),
            event.number("frames"),
            event.nanos("longestFrame"),
            event.number("allocated"),
            event.number("heapUsed")));
  }

  private void addLongFrame(EventFields event) {
    longest.add(
        new LongFrame(
            millis(event.nanos("frameStarted")),
            event.nanos("frameTime"),
            event.nanos("pause"),
            string(event, "cause")));
    if (longest.size() > MAX_LONG_FRAMES) {
      longest.remove();
    }
  }

  private void addSample(EventFields event, long time, boolean outsideTlab) {
    AllocationSample sample = event.allocationSample();
    if (sample != null) {
      long weight = event.number(outsideTlab ? "allocationSize" : "weight");
      samples.add(sample, Math.max(0, time - started), weight, outsideTlab, lastOldThreadId);
    }
  }

  private static FrameStats frameStats(EventFields event) {
    return new FrameStats(
        string(event, "method"),
        event.number("frames"),
        event.nanos("median"),
        event.nanos("medianCall"),
        event.nanos("longest"),
        event.number("longFrames"),
        event.number("longFromCollections"),
        event.number("longFromLifeguard"),
        event.number("waits"));
  }

  private static String string(EventFields event, String field) {
    return Objects.requireNonNullElse(event.text(field), "");
  }

  private long millis(long time) {
    return Math.max(0, (time - started) / 1_000_000);
  }
}
