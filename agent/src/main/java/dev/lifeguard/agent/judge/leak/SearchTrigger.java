package dev.lifeguard.agent.judge.leak;

import dev.lifeguard.agent.ledger.counters.PoolCounters;
import org.jspecify.annotations.Nullable;

/**
 * Why a search runs, which decides how much a missing path means.
 *
 * @param acquiringFrom the pool whose acquire the searching thread is in, or null
 * @param betweenFrames whether the searching thread has just ended a frame
 * @param atExit whether the game has ended, and so may have let go of everything
 */
record SearchTrigger(@Nullable PoolCounters acquiringFrom, boolean betweenFrames, boolean atExit) {
  static final SearchTrigger BACKGROUND = new SearchTrigger(null, false, false);
  static final SearchTrigger EXIT = new SearchTrigger(null, false, true);

  /** On the game's thread: in an acquire from this pool, or between frames if it is null. */
  static SearchTrigger checkpoint(@Nullable PoolCounters pool) {
    return new SearchTrigger(pool, pool == null, false);
  }

  boolean onGameThread() {
    return acquiringFrom != null || betweenFrames;
  }
}
