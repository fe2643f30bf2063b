package dev.lifeguard.agent.performance.frames;

import java.util.EnumMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.ToLongFunction;

/**
 * Decides which frames were long, and why. It runs on the agent's thread.
 *
 * <p>The limit follows the median, which is only known at the end. So each cause has a histogram,
 * and the counts are read from those with the latest limit.
 */
public final class LongFrames {
  /** What accounts for at least half of the time by which a frame exceeded the median. */
  public enum Cause {
    COLLECTION,
    LIFEGUARD,
    OTHER
  }

  /** A frame that is long by the median so far. {@code end} is a {@link System#nanoTime}. */
  public record LongFrame(long end, long nanos, long pause, Cause cause) {}

  /**
   * The figures so far. Times are nanoseconds.
   *
   * @param waits frames that are long only by a gap in which the frame method was not called
   */
  public record Totals(
      long median,
      long medianCall,
      long longest,
      long fromCollections,
      long fromLifeguard,
      long fromOther,
      long waits) {}

  private final FrameTimer timer;
  private final ToLongFunction<TimedFrame> ownCollections;
  private final Map<Cause, DurationHistogram> byCause = new EnumMap<>(Cause.class);
  private final DurationHistogram withWaits = new DurationHistogram();
  private long longest;

  /** {@code ownCollections} tells for how much of a frame a collection was the agent's. */
  public LongFrames(FrameTimer timer, ToLongFunction<TimedFrame> ownCollections) {
    this.timer = timer;
    this.ownCollections = ownCollections;
  }

  /** Judges the frames since the last call, and returns the time of the longest of them. */
  public long update(Consumer<LongFrame> onLongFrame) {
    long median = timer.frameTimes.median();
    long longestNow = timer.longestUnqueued.getAndSet(0);
    for (TimedFrame timed; (timed = timer.possiblyLong.poll()) != null; ) {
      LongFrame frame = judge(timed, median);
      withWaits.add(timed.total());
      byCause.computeIfAbsent(frame.cause(), unused -> new DurationHistogram()).add(frame.nanos());
      longestNow = Math.max(longestNow, frame.nanos());
      if (frame.nanos() >= limit(median)) {
        onLongFrame.accept(frame);
      }
    }
    longest = Math.max(longest, longestNow);
    return longestNow;
  }

  public Totals totals() {
    long median = timer.frameTimes.median();
    long collections = count(Cause.COLLECTION, median);
    long lifeguard = count(Cause.LIFEGUARD, median);
    long other = count(Cause.OTHER, median);
    long waits = withWaits.countFrom(limit(median)) - collections - lifeguard - other;
    return new Totals(
        median, timer.callTimes.median(), longest, collections, lifeguard, other, waits);
  }

  private static long limit(long median) {
    return 2 * median + FrameTimer.MIN_LONG_NANOS;
  }

  private long count(Cause cause, long median) {
    DurationHistogram frames = byCause.get(cause);
    return frames == null ? 0 : frames.countFrom(limit(median));
  }

  private LongFrame judge(TimedFrame frame, long median) {
    // A game that is minimised, or draws only on input, has long gaps and does not stutter.
    long nanos = frame.call() + Math.min(frame.gap(), median + frame.gapPause() + frame.gapOwn());
    long pause = Math.min(frame.gapPause() + frame.callPause(), nanos);
    long ownPause = Math.min(ownCollections.applyAsLong(frame), pause);
    // A collection may come during the agent's work, and must not count twice.
    long ownWork = Math.min(frame.gapOwn() + frame.callOwn(), Math.max(0, nanos - median - pause));
    long ours = ownPause + ownWork;
    long games = pause - ownPause;
    Cause cause = Cause.OTHER;
    if (ours + games > 0 && 2 * (ours + games) >= nanos - median) {
      cause = ours > games ? Cause.LIFEGUARD : Cause.COLLECTION;
    }
    return new LongFrame(frame.end(), nanos, pause, cause);
  }
}
