package dev.lifeguard.agent.ledger;

import static dev.lifeguard.agent.ledger.RareHooks.CLEAR;
import static dev.lifeguard.agent.ledger.RareHooks.DESTROY;
import static dev.lifeguard.agent.ledger.RareHooks.RECLAIM;
import static dev.lifeguard.agent.ledger.counters.LedgerStatus.STATUS;

import dev.lifeguard.agent.ledger.calls.ThreadState;
import dev.lifeguard.agent.ledger.counters.PoolCounters;
import dev.lifeguard.agent.ledger.counters.PoolType;
import dev.lifeguard.agent.ledger.counters.WatchedPool;
import dev.lifeguard.agent.ledger.objects.PooledClass;
import dev.lifeguard.agent.ledger.threads.WatchedThread;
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
    watched.enter(threadState, type, threadState.site, null);
    if (action != RECLAIM && (outer & WatchedThread.SWEEPING) == 0) {
      threadState.swept = 0;
      threadState.sweepStart = System.nanoTime();
    }
    if (action == CLEAR) {
      threadState.swept += watched.sweepAll(pool);
      threadState.sweptFrom = watched.firstCounters();
    }
    int site = threadState.site != 0 ? threadState.site : WatchedThread.siteOf(outer);
    threadState.inside =
        WatchedThread.inside(watched.id, site)
            | (action == RECLAIM ? WatchedThread.RECLAIMING : WatchedThread.SWEEPING);
    return outer;
  }

  /** The clear of libGDX 1.10.0 leaves half of the objects, and those were not swept after all. */
  static void cleared(ThreadState threadState, int type, @Nullable Object pool, long outer) {

    if (pool != null && STATUS.running) {
      threadState.swept -= PoolType.of(type).watch(pool).unsweepSurvivors(pool);
    }
    ended(threadState, outer);
  }

  /** Reports a sweep or a clear, unless it is part of another. */
  static void ended(ThreadState threadState, long outer) {

    PoolCounters from = threadState.sweptFrom;
    if ((outer & WatchedThread.SWEEPING) == 0 && from != null) {
      threadState.sweptFrom = null;
      if (threadState.swept > 0) {
        STATUS.listener.swept(from, threadState.swept, System.nanoTime() - threadState.sweepStart);
      }
    }
  }

  private static void destroyed(
      ThreadState threadState, WatchedPool pool, @Nullable Object object) {
    PoolCounters poolCounters =
        object != null && pool.type.keyed
            ? pool.countersFor(PooledClass.of(object))
            : pool.firstCounters();
    if (poolCounters != null && (threadState.inside & WatchedThread.SWEEPING) != 0) {
      poolCounters.swept(1);
      threadState.swept++;
      threadState.sweptFrom = poolCounters;
    } else if (poolCounters != null && (threadState.inside & WatchedThread.INVALIDATING) != 0) {
      poolCounters.invalidated();
    } else if (poolCounters != null) {
      poolCounters.discarded();
    }
  }
}
