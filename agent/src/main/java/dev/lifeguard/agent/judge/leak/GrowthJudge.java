package dev.lifeguard.agent.judge.leak;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;

/** Gives each line its verdict on growth, from the pool objects that the game is still using. */
final class GrowthJudge {
  /** A pool that has rested this long, and for a quarter of the run, is not growing any more. */
  private static final long REST_NANOS = TimeUnit.SECONDS.toNanos(20);

  /** The same for a pool that was only filled, or that the game has let go of. */
  private static final long SHORT_REST_NANOS = TimeUnit.SECONDS.toNanos(2);

  private GrowthJudge() {}

  static void update(Histories histories, StagedSearch search, SearchTrigger trigger) {
    Set<AcquireLine> judged = new HashSet<>();
    for (SiteHistory site : histories.sites) {
      AcquireLine line = site.line;
      // If the game's objects were collected as it ended, the verdict from before that stands.
      if (trigger.atExit()
          && site.hasPending()
          && line.growing > 0
          && line.growingPool == site.pool) {
        line.growing = Math.max(line.growing, site.unreturned() - line.lost);
      }
      if (!site.pool.usedSinceLastSearch
          || line.pool.isDisposable()
          || site.hasPending()
          || (line.site != null && line.site.library())) {
        continue;
      }
      if (judged.add(line)) {
        line.growing = 0;
      }
      AcquireTimes objects = objectsOf(site, search, trigger);
      PoolHistory pool = site.pool;
      if (site.growth.isRising(
              objects, pool.counters.recentPeaks(), pool.totals.inUse, pool.totals.acquires)
          && !pool.wasFilledAtOnce()
          && objects.total() > mostInEndedPool(histories, site) * 5 / 4) {
        line.growing += objects.total();
        line.growingPool = pool;
        List<String> path = site.sample.holderPath(search.heap);
        if (!path.isEmpty()) {
          line.holderPath = path;
          line.awaitsReleaseOfAll = site.sample.isMostlyInRegistry() && pool.mayReleaseAll();
        }
      }
    }
  }

  /** Whether the line's growth is still going on. */
  static boolean isCurrent(AcquireLine line, long startNanos, long nowNanos) {
    PoolHistory pool = line.growingPool;
    if (line.growing == 0 || pool == null) {
      return false;
    }
    // Filling a level is growth only for as long as the game does little else.
    boolean onlyFilled = pool.totals.releases <= pool.totals.acquires / 100;
    boolean dropped = !pool.reachable || pool.counters.pool.refersTo(null);
    long rest =
        Math.max(
            onlyFilled || dropped ? SHORT_REST_NANOS : REST_NANOS, (nowNanos - startNanos) / 4);
    return nowNanos - pool.lastAcquireNanos <= rest && (!onlyFilled || pool.wasUsedInLast(4));
  }

  /** Objects without a path are leaks and not growth, unless the search cannot tell. */
  private static AcquireTimes objectsOf(
      SiteHistory site, StagedSearch search, SearchTrigger trigger) {
    SiteSample sample = site.sample;
    if (!site.line.droppedByDesign
        && (search.gaveUp() || trigger.atExit() || site.line.hasUnseenHolder)) {
      return sample.all;
    }
    return sample.isMostlyInRegistry() ? sample.registryOnly : sample.held;
  }

  /** A level that holds no more than an earlier one did is no growth. */
  private static long mostInEndedPool(Histories histories, SiteHistory site) {
    for (SiteHistory other : histories.sites) {
      if (other.line == site.line && other != site && !other.pool.usedSinceLastSearch) {
        site.line.mostInEndedPool =
            Math.max(site.line.mostInEndedPool, Math.max(other.mostInUse, other.unreturned()));
      }
    }
    return site.line.mostInEndedPool;
  }
}
