package dev.lifeguard.agent.performance;

import dev.lifeguard.agent.performance.frames.LongFrames.OwnTime;
import dev.lifeguard.agent.performance.frames.TimedFrame;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** Remembers when the agent itself held up the game, so that the game is not blamed for it. */
public final class OwnPauses {
  private static final int MAX_REMEMBERED = 64;
  private static final long ALL_THREADS = -1;

  private record Pause(long start, long end, long threadId) {}

  private static final Deque<Pause> RECENT = new ArrayDeque<>();
  private static volatile @Nullable CollectionTotals totals;

  private OwnPauses() {}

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
    remember(start, ALL_THREADS);
  }

  /** Runs longer work of the agent's on a thread of the game's, and remembers its time. */
  public static void runOnGameThread(Runnable work) {
    long start = System.nanoTime();
    try {
      work.run();
    } finally {
      blockedSince(start);
    }
  }

  /** The calling thread has waited for the agent since that {@link System#nanoTime}. */
  @SuppressWarnings("deprecation") // Thread.threadId came with Java 19.
  public static void blockedSince(long start) {
    remember(start, Thread.currentThread().getId());
  }

  /** The collections since that {@link System#nanoTime} came from the agent's allocation. */
  static void causedCollectionsSince(long start) {
    remember(start, ALL_THREADS);
  }

  /** {@code current} is null between sessions. */
  static void countIn(@Nullable CollectionTotals current) {
    totals = current;
  }

  static synchronized OwnTime during(TimedFrame frame) {
    long collecting = 0;
    long blocking = 0;
    for (Pause pause : RECENT) {
      long from = Math.max(pause.start() - frame.end(), -frame.gap() - frame.call());
      long overlap = Math.max(0, Math.min(pause.end() - frame.end(), 0) - from);
      collecting += pause.threadId() == ALL_THREADS ? overlap : 0;
      blocking += pause.threadId() == frame.threadId() ? overlap : 0;
    }
    return new OwnTime(collecting, blocking);
  }

  private static synchronized void remember(long start, long threadId) {
    if (RECENT.size() == MAX_REMEMBERED) {
      RECENT.removeFirst();
    }
    RECENT.addLast(new Pause(start, System.nanoTime(), threadId));
  }
}
