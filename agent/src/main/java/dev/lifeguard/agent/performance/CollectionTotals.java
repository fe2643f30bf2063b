package dev.lifeguard.agent.performance;

import dev.lifeguard.agent.performance.events.IntervalEvent;
import dev.lifeguard.agent.performance.events.OwnCollectionEvent;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * Counts the pauses since watching began, the game's apart from the agent's own. Unlike JFR's
 * events, these totals include the time before JFR started, chunks that were dropped, and short
 * pauses that were left out.
 */
final class CollectionTotals {
  private static final int MAX_UNWRITTEN = 64;

  private record OwnCollection(long start, long end) {}

  /** They are written later, since a starting JFR records the JVM's events before it takes ours. */
  private final Deque<OwnCollection> unwritten = new ArrayDeque<>();

  private final boolean sinceLaunch;
  private boolean collecting;
  private @Nullable PauseCounters counters;
  private long lastCount;
  private long lastNanos;
  private long count;
  private long nanos;
  private long longest;
  private long ownCount;
  private long ownNanos;

  /** Without {@code sinceLaunch}, counting starts when the counters are first read. */
  CollectionTotals(boolean sinceLaunch) {
    this.sinceLaunch = sinceLaunch;
  }

  /** Loads the management classes at the first call. Null in a runtime that lacks them. */
  synchronized @Nullable PauseCounters counters() {
    if (counters == null && ModuleLayer.boot().findModule("java.management").isPresent()) {
      counters = new PauseCounters();
      lastCount = sinceLaunch ? 0 : counters.count();
      lastNanos = sinceLaunch ? 0 : counters.nanos();
    }
    return counters;
  }

  /** The pauses until {@link #endOwn} count as one collection of the agent's. */
  synchronized void beginOwn() {
    update();
    collecting = true;
  }

  /** {@code start} is the {@link System#nanoTime} at which the agent asked for the collection. */
  synchronized void endOwn(long start) {
    try {
      if (unwritten.size() == MAX_UNWRITTEN) {
        unwritten.removeFirst();
      }
      unwritten.addLast(new OwnCollection(start, System.nanoTime()));
      update();
    } finally {
      collecting = false;
    }
  }

  /** Fills in the totals, and writes an event for each new collection of the agent's. */
  synchronized void writeTo(IntervalEvent event) {
    if (!collecting) {
      update();
    }
    while (!unwritten.isEmpty()) {
      write(unwritten.removeFirst());
    }
    event.collections = count;
    event.pauseTime = nanos;
    event.longestPause = longest;
    event.ownCollections = ownCount;
    event.ownPauseTime = ownNanos;
  }

  /** Adds the pauses since the last call. */
  private void update() {
    PauseCounters jvm = counters();
    if (jvm == null) {
      return;
    }
    long newCount = jvm.count() - lastCount;
    long newNanos = jvm.nanos() - lastNanos;
    // The JVM rounds its total down, so a difference of two totals can be too large.
    long atLeast = lastNanos == 0 ? newNanos : newNanos - PauseCounters.RESOLUTION_NANOS;
    lastCount += newCount;
    lastNanos += newNanos;
    if (collecting) {
      ownCount += Math.min(1, newCount);
      ownNanos += newNanos;
    } else {
      // Only in the first reading are all of the JVM's pauses the game's, and watched.
      longest = count == 0 && sinceLaunch && ownCount == 0 ? jvm.longestMeanNanos() : longest;
      count += newCount;
      nanos += newNanos;
      longest = Math.max(longest, newCount == 0 ? 0 : atLeast / newCount);
    }
  }

  private static void write(OwnCollection collection) {
    OwnCollectionEvent event = new OwnCollectionEvent();
    // The clock is read within the event, so a delay here can only widen the time that it marks.
    event.begin();
    long now = System.nanoTime();
    event.startedAgo = now - collection.start();
    event.endedAgo = now - collection.end();
    event.commit();
  }
}
