package dev.lifeguard.agent.judge.leak;

import dev.lifeguard.agent.judge.ReportedPool;
import dev.lifeguard.agent.judge.releaseall.ReleaseAllFinder;
import dev.lifeguard.agent.ledger.Ledger;
import dev.lifeguard.agent.ledger.counters.PoolCounters;
import dev.lifeguard.agent.ledger.counters.PoolTotals;
import java.util.ArrayList;
import java.util.List;

/** What one pool object has done since the previous search, and the histories of its sites. */
final class PoolHistory {
  final PoolCounters counters;
  final ReportedPool reported;
  final List<SiteHistory> sites = new ArrayList<>(2);
  private final ReleaseAllFinder releaseAll;

  /** The counts as the current search began. */
  PoolTotals totals = new PoolTotals();

  /** Whether the latest search found a path to the pool itself, other than from an idle object. */
  boolean reachable;

  boolean acquiredSinceLastSearch;
  boolean usedSinceLastSearch;

  /**
   * Whether the game has drawn a frame or used any pool since the last search, and a count of both.
   */
  boolean gamePlayedOn;

  long progress;

  /** When a search last saw that it had been acquired from, by {@link System#nanoTime}. */
  long lastAcquireNanos;

  private long acquiresAfterLastSearch;
  private long acquiresAtFirstSearch;
  private long framesAtLastSearch;

  /**
   * In how many periods between searches, after the first and in different frames, it was acquired
   * from.
   */
  private int laterAcquirePeriods;

  PoolHistory(PoolCounters counters, ReportedPool reported, ReleaseAllFinder releaseAll) {
    this.counters = counters;
    this.reported = reported;
    this.releaseAll = releaseAll;
  }

  void beginSearch(long nanos, long gameProgress, long frames) {
    gamePlayedOn = gameProgress != progress;
    progress = gameProgress;
    PoolTotals before = totals;
    totals = counters.read();
    acquiresAtFirstSearch = acquiresAtFirstSearch == 0 ? totals.acquires : acquiresAtFirstSearch;
    acquiredSinceLastSearch = totals.acquires > acquiresAfterLastSearch;
    boolean acquiredAgain = before.acquires > 0 && totals.acquires > before.acquires;
    laterAcquirePeriods += acquiredAgain && frames != framesAtLastSearch ? 1 : 0;
    framesAtLastSearch = frames;
    usedSinceLastSearch = totals.acquires + totals.releases > before.acquires + before.releases;
    lastAcquireNanos = totals.acquires > before.acquires ? nanos : lastAcquireNanos;
  }

  /** Only an acquire after this moment shows that the pool outlived what the search missed. */
  void endSearch(long gameProgress) {
    progress = gameProgress;
    acquiresAfterLastSearch = counters.acquires();
  }

  /** Whether one call of the game's can release all its objects, as at the end of a level. */
  boolean mayReleaseAll() {
    return counters.pool.releasedAll
        || (counters.pooledClass.get() instanceof Class<?> pooled
            && releaseAll.isUsedFor(reported.creationSite.registered.description, pooled));
  }

  boolean isKeptButUnused() {
    return reachable && !isResource() && !acquiredSinceLastSearch;
  }

  boolean isResource() {
    return counters.pool.type.resource;
  }

  /** Whether the searching thread is acquiring from this pool; for a resource, from any pool. */
  boolean isInPlayAt(SearchTrigger trigger) {
    return trigger.acquiringFrom() == counters || (isResource() && trigger.onGameThread());
  }

  boolean hasAcquiredSinceLastSearch() {
    return counters.acquires() > acquiresAfterLastSearch;
  }

  /** Whether it had one of the last {@code 1 / parts} of the acquires from all pools. */
  boolean wasUsedInLast(int parts) {
    return Ledger.clock() - counters.lastActive <= Ledger.clock() / parts;
  }

  /** Whether searches have seen no more than one filling, as when a level is loaded. */
  boolean wasFilledAtOnce() {
    if (framesAtLastSearch > 0) {
      // One such period may hold the rest of a loading that a search interrupted.
      return totals.inUse > totals.acquires / 2 && laterAcquirePeriods < 2;
    }
    return totals.inUse == totals.acquires && totals.acquires < 2 * acquiresAtFirstSearch;
  }

  boolean hasSuspects() {
    for (SiteHistory site : sites) {
      if (site.sample.suspects > 0) {
        return true;
      }
    }
    return false;
  }

  /** The time by which objects are stamped; see {@link PoolCounters#releasesSoFar}. */
  float releases() {
    return (float) (totals.acquires - (reported.isDisposable() ? 0 : totals.inUse));
  }
}
