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
  static final SearchTrigger FRAME_END = new SearchTrigger(null, true, false);
  static final SearchTrigger EXIT = new SearchTrigger(null, false, true);

  static SearchTrigger checkpointOf(PoolCounters pool) {
    return new SearchTrigger(pool, false, false);
  }

  boolean onGameThread() {
    return acquiringFrom != null || betweenFrames;
  }
}
