package dev.lifeguard.reports.reading;

import dev.lifeguard.reports.model.PerformanceTimeline.Point;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Finds the part of a run that is play: after loading, and before the game shuts down. */
final class PlayPeriod {
  /** Nothing later in a run is taken for loading. */
  static final long MAX_LOADING_MILLIS = 120_000;

  /** An early interval is loading if it allocates this many times as fast as busy play. */
  private static final int LOADING_FACTOR = 3;

  private static final long MIN_PLAY_NANOS = 200_000_000;

  /** Adjacent intervals of fast allocation, by their indexes. */
  private record Burst(int from, int to, long bytes) {
    boolean isLike(Burst other) {
      return bytes <= 2 * other.bytes && other.bytes <= 2 * bytes;
    }
  }

  private PlayPeriod() {}

  /** All of play as one point, or empty if the run was too short. Intervals are in time order. */
  static Optional<Point> of(List<Point> intervals, boolean hasPools) {
    int from = 0;
    int to = intervals.size();
    if (intervals.stream().anyMatch(interval -> interval.frames() > 0)) {
      while (intervals.get(from).frames() == 0) {
        from++;
      }
      while (intervals.get(to - 1).frames() == 0) {
        to--;
      }
      // Loading ends within the interval of the first frame, unless that frame began the recording.
      // And until JFR has started, the agent takes stacks of pool calls on the game's thread.
      from += from > 0 || hasPools ? 1 : 0;
    } else {
      // JFR starts in the first interval, and in a short run only once the game has ended.
      from = Math.min(1, to);
    }
    // The last interval may include the game's shutdown.
    List<Point> candidates = intervals.subList(Math.min(from, to), Math.max(from, to - 1));
    return candidates.stream()
        .skip(loadingIntervals(candidates))
        .reduce(Point::join)
        .filter(play -> play.elapsed() >= MIN_PLAY_NANOS);
  }

  /** A game may go on loading behind its first frames. A burst that comes again later is play. */
  private static int loadingIntervals(List<Point> intervals) {
    if (intervals.size() < 2) {
      return 0;
    }
    int early = (intervals.size() + 2) / 3;
    double[] later =
        intervals.stream().skip(early).mapToDouble(PlayPeriod::rate).sorted().toArray();
    double busyPlay = Math.max(0, later[later.length * 9 / 10]);
    List<Burst> bursts = burstsAbove(LOADING_FACTOR * busyPlay, intervals);
    int loading = 0;
    for (Burst burst : bursts) {
      boolean recurs =
          burst.from() > 0
              && bursts.stream().anyMatch(other -> other.from() >= early && other.isLike(burst));
      for (int i = burst.from(); i < Math.min(burst.to(), early) && !recurs; i++) {
        loading = intervals.get(i).millis() <= MAX_LOADING_MILLIS ? i + 1 : loading;
      }
    }
    return loading;
  }

  private static List<Burst> burstsAbove(double limit, List<Point> intervals) {
    List<Burst> bursts = new ArrayList<>();
    for (int from = 0; from < intervals.size(); from++) {
      int to = from;
      long bytes = 0;
      while (to < intervals.size() && rate(intervals.get(to)) > limit) {
        bytes += intervals.get(to++).allocated();
      }
      if (to > from) {
        bursts.add(new Burst(from, to, bytes));
        from = to;
      }
    }
    return bursts;
  }

  private static double rate(Point interval) {
    return (double) interval.allocated() / Math.max(1, interval.elapsed());
  }
}
