package dev.lifeguard.agent.ledger;

import static dev.lifeguard.agent.ledger.RareHooks.CLEAR;
import static dev.lifeguard.agent.ledger.RareHooks.DESTROY;
import static dev.lifeguard.agent.ledger.RareHooks.RECLAIM;
import static dev.lifeguard.agent.ledger.RareHooks.SWEEP;

import org.jspecify.annotations.Nullable;

/** Counts the idle objects that a pool destroys. */
final class SweepCounting {
  private SweepCounting() {}

  /** Starts a sweep, a clear, a reclaim or a destroy. Returns what the thread was inside. */
  static long enter(
      ThreadState threadState, int action, int type, Object pool, @Nullable Object subject) {
    long outer = threadState.inside;
    WatchedPool watched = PoolType.of(type).watch(pool);
    if (action == DESTROY) {
      destroyed(threadState, watched, subject);
      return outer;
    }
    watched.handoffs.enter(threadState, type, threadState.site, null);
    if (action != RECLAIM && (outer & ThreadState.SWEEPING) == 0) {
      threadState.swept = 0;
      threadState.sweepStart = System.nanoTime();
    }
    if (action == CLEAR) {
      threadState.swept += watched.sweepAll(pool);
      threadState.sweptFrom = watched.firstCounters();
    }
    int site = threadState.site != 0 ? threadState.site : ThreadState.siteOf(outer);
    threadState.inside =
        ThreadState.inside(watched.id, site)
            | (action == RECLAIM ? ThreadState.RECLAIMING : ThreadState.SWEEPING);
    return outer;
  }

  /** The clear of libGDX 1.10.0 leaves half of the objects, and those were not swept after all. */
  static void cleared(ThreadState threadState, int type, @Nullable Object pool, long outer) {
    threadState.inside = outer;
    if (pool != null && Ledger.running) {
      threadState.swept -= PoolType.of(type).watch(pool).unsweepSurvivors(pool);
    }
    leave(threadState, CLEAR, outer);
  }

  static void leave(ThreadState threadState, int action, long outer) {
    threadState.inside = outer;
    PoolCounters from = threadState.sweptFrom;
    if ((action == SWEEP || action == CLEAR)
        && (outer & ThreadState.SWEEPING) == 0
        && from != null) {
      threadState.sweptFrom = null;
      if (threadState.swept > 0) {
        Ledger.listener.swept(from, threadState.swept, System.nanoTime() - threadState.sweepStart);
      }
    }
  }

  private static void destroyed(
      ThreadState threadState, WatchedPool pool, @Nullable Object object) {
    PoolCounters poolCounters =
        object != null && pool.type.keyed
            ? pool.countersFor(PooledClass.of(object))
            : pool.firstCounters();
    if (poolCounters != null && (threadState.inside & ThreadState.SWEEPING) != 0) {
      poolCounters.swept(1);
      threadState.swept++;
      threadState.sweptFrom = poolCounters;
    } else if (poolCounters != null && (threadState.inside & ThreadState.INVALIDATING) != 0) {
      poolCounters.invalidated();
    } else if (poolCounters != null) {
      poolCounters.discarded();
    }
  }
}
