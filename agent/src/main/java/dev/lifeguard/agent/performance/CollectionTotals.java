package dev.lifeguard.agent.performance;

import dev.lifeguard.agent.performance.events.IntervalEvent;
import org.jspecify.annotations.Nullable;

/**
 * Counts the pauses since watching began, the game's apart from the agent's own. Unlike JFR's
 * events, these totals include the time before JFR started, chunks that were dropped, and short
 * pauses that were left out.
 */
final class CollectionTotals {
  private final boolean sinceLaunch;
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

  /** Adds the pauses since the last call: with {@code own}, as one collection of the agent's. */
  synchronized void update(boolean own) {
    PauseCounters jvm = counters();
    if (jvm == null) {
      return;
    }
    long newCount = jvm.count() - lastCount;
    long newNanos = jvm.nanos() - lastNanos;
    lastCount += newCount;
    lastNanos += newNanos;
    if (own) {
      ownCount += Math.min(1, newCount);
      ownNanos += newNanos;
    } else {
      count += newCount;
      nanos += newNanos;
      longest = Math.max(longest, newCount == 0 ? 0 : newNanos / newCount);
    }
  }

  synchronized void writeTo(IntervalEvent event) {
    event.collections = count;
    event.pauseTime = nanos;
    event.longestPause = longest;
    event.ownCollections = ownCount;
    event.ownPauseTime = ownNanos;
  }
}
