package dev.lifeguard.agent.ledger;

import static dev.lifeguard.agent.ledger.RareHooks.CLEAR;
import static dev.lifeguard.agent.ledger.RareHooks.DESTROY;
import static dev.lifeguard.agent.ledger.RareHooks.RECLAIM;
import static dev.lifeguard.agent.ledger.RareHooks.SWEEP;

import org.jspecify.annotations.Nullable;

/** Counts the idle objects that a pool destroys. */
final class Sweeps {
  private Sweeps() {}

  /** Starts a sweep, a clear, a reclaim or a destroy. Returns what the thread was inside. */
  static long enter(Lane lane, int action, int type, Object pool, @Nullable Object subject) {
    long outer = lane.inside;
    WatchedPool watched = PoolType.of(type).watch(pool);
    if (action == DESTROY) {
      destroyed(lane, watched, subject);
      return outer;
    }
    watched.turns.enter(lane, type, lane.site, null);
    if (action != RECLAIM && (outer & Lane.SWEEPING) == 0) {
      lane.swept = 0;
      lane.sweepStart = System.nanoTime();
    }
    if (action == CLEAR) {
      lane.swept += watched.sweepAll(pool);
      lane.sweptFrom = watched.firstAccount();
    }
    int site = lane.site != 0 ? lane.site : Lane.siteOf(outer);
    lane.inside =
        Lane.inside(watched.id, site) | (action == RECLAIM ? Lane.RECLAIMING : Lane.SWEEPING);
    return outer;
  }

  /** The clear of libGDX 1.10.0 leaves half of the objects, and those were not swept after all. */
  static void cleared(Lane lane, int type, @Nullable Object pool, long outer) {
    if (pool != null && Ledger.running) {
      lane.swept -= PoolType.of(type).watch(pool).unsweepSurvivors(pool);
    }
    leave(lane, CLEAR, outer);
  }

  static void leave(Lane lane, int action, long outer) {
    lane.inside = outer;
    Account from = lane.sweptFrom;
    if ((action == SWEEP || action == CLEAR) && (outer & Lane.SWEEPING) == 0 && from != null) {
      lane.sweptFrom = null;
      if (lane.swept > 0) {
        Ledger.observer.swept(from, lane.swept, System.nanoTime() - lane.sweepStart);
      }
    }
  }

  private static void destroyed(Lane lane, WatchedPool pool, @Nullable Object object) {
    Account account =
        object != null && pool.type.keyed ? pool.account(Kind.of(object)) : pool.firstAccount();
    if (account != null && (lane.inside & Lane.SWEEPING) != 0) {
      account.swept(1);
      lane.swept++;
      lane.sweptFrom = account;
    } else if (account != null) {
      account.discarded();
    }
  }
}
