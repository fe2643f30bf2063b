package dev.lifeguard.reports.model;

import java.util.List;

/**
 * Frames, pauses and the heap through one run. Times are milliseconds since watching began, and
 * each list is bounded however long the run.
 *
 * @param source the name of the run's recording
 * @param playStart where loading was taken to end
 * @param longFrames the longest ones, longest first
 */
public record PerformanceTimeline(
    String source,
    long playStart,
    List<Point> points,
    List<Timeline.Pause> pauses,
    List<Timeline.Pause> ownPauses,
    List<LongFrame> longFrames) {

  public static final PerformanceTimeline NONE =
      new PerformanceTimeline("", 0, List.of(), List.of(), List.of(), List.of());

  /** A stretch of time that ends at {@code millis}. Its lengths are nanoseconds. */
  public record Point(
      long millis, long elapsed, long frames, long longestFrame, long allocated, long heapUsed) {

    /** This stretch and an adjacent one as one. */
    public Point join(Point other) {
      return new Point(
          Math.max(millis, other.millis),
          elapsed + other.elapsed,
          frames + other.frames,
          Math.max(longestFrame, other.longestFrame),
          allocated + other.allocated,
          (millis > other.millis ? this : other).heapUsed);
    }

    public long startMillis() {
      return millis - elapsed / 1_000_000;
    }

    /** 0 without frames. */
    public long meanFrame() {
      return frames == 0 ? 0 : Math.min(longestFrame, elapsed / frames);
    }
  }

  /** {@code cause} is {@code collection}, {@code lifeguard} or {@code other}. */
  public record LongFrame(long millis, long nanos, long pause, String cause) {}
}
