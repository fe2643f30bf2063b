package dev.lifeguard.agent.judge.testing;

import dev.lifeguard.agent.describe.PoolDescription;
import dev.lifeguard.agent.describe.Trait;
import dev.lifeguard.agent.judge.PoolCreationSite;
import dev.lifeguard.agent.ledger.counters.WatchedPool;
import dev.lifeguard.agent.text.Text;

/**
 * Decides which pools are certain enough to be pools that they may fail a test. In a game, a
 * discovered class is confirmed once it is seen to reuse an object. A test is often over before
 * that, so here it is enough that the class is named as a pool and creates what it hands out.
 */
final class EvidentPools {
  private EvidentPools() {}

  static boolean includes(WatchedPool pool) {
    return pool.confirmed() || (pool.origin instanceof PoolCreationSite made && includes(made));
  }

  static boolean includes(PoolCreationSite made) {
    PoolDescription description = made.registered.description;
    return !description.has(Trait.SHAPE_ONLY)
        && !description.has(Trait.NEVER_CREATES)
        && Text.simpleName(description.poolClass()).endsWith("Pool");
  }
}
