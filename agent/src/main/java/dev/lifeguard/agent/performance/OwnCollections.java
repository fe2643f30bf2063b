package dev.lifeguard.agent.performance;

import dev.lifeguard.agent.performance.frames.TimedFrame;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** Remembers the collections that the agent caused, so that the game is not blamed for them. */
public final class OwnCollections {
  private static final int MAX_REMEMBERED = 64;

  /** Between two readings of {@link System#nanoTime}, every collection was the agent's. */
  private record Period(long start, long end) {}

  private static final Deque<Period> RECENT = new ArrayDeque<>();
  private static volatile @Nullable CollectionTotals totals;

  private OwnCollections() {}

  /** Calls {@link System#gc}. The agent must ask for a collection in no other way. */
  public static void collectGarbage() {
    CollectionTotals counted = totals;
    if (counted != null) {
      counted.beginOwn();
    }
    long start = System.nanoTime();
    try {
      NonShrinkingCollection.run();
    } finally {
      if (counted != null) {
        counted.endOwn(start);
      }
    }
    causedAllSince(start);
  }

  /** The agent caused the collections since that {@link System#nanoTime}. */
  static synchronized void causedAllSince(long start) {
    if (RECENT.size() == MAX_REMEMBERED) {
      RECENT.removeFirst();
    }
    RECENT.addLast(new Period(start, System.nanoTime()));
  }

  /** {@code current} is null between sessions. */
  static void countIn(@Nullable CollectionTotals current) {
    totals = current;
  }

  /** For how many nanoseconds of the frame a collection would have been the agent's. */
  static synchronized long during(TimedFrame frame) {
    long overlap = 0;
    for (Period period : RECENT) {
      long from = Math.max(period.start() - frame.end(), -frame.gap() - frame.call());
      overlap += Math.max(0, Math.min(period.end() - frame.end(), 0) - from);
    }
    return overlap;
  }
}
