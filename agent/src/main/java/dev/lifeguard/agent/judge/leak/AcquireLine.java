package dev.lifeguard.agent.judge.leak;

import dev.lifeguard.agent.catalog.Site;
import dev.lifeguard.agent.judge.ReportedPool;
import dev.lifeguard.agent.ledger.counters.LostReferences;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What is known of leaks and growth at one line that acquires from one reported pool. It outlives
 * the pool objects, each of which has a {@link SiteHistory} for the line.
 */
final class AcquireLine {
  final ReportedPool pool;
  final int siteId;
  final @Nullable Site site;

  /**
   * Whether their loss is no finding in itself: a library drops them by design, or they are
   * disposables that only own others.
   */
  final boolean droppedByDesign;

  /** The game is known to have let go of an object from here while its pool was still in use. */
  boolean leakProven;

  /** An object without a path survived a collection, so something unseen holds objects here. */
  boolean hasUnseenHolder;

  /** Objects that nothing holds, and objects that pile up in a registry, over all pool objects. */
  long lost;

  long piledUp;

  /** Disposables that only a registry held at the last two searches, if enough for a pile. */
  long onlyInRegistry;

  /** How many of its unreleased objects the latest search did not find with the game. */
  long missing;

  /** Objects without a path whose loss no collection could confirm. */
  long unconfirmed;

  /** Objects without a path at exit that may have been in use until the game or a level ended. */
  long droppedAtAnEnd;

  /** Those of them that had no path earlier too, while the game played on and kept their pool. */
  long droppedInPlay;

  /** Objects had piled up here and had no path at exit, but no search ran while they did. */
  boolean endedUndecided;

  /** Null until an object with a reference count is lost. */
  @Nullable LostReferences lostReferences;

  /** The path to the registry that holds the piled-up objects. */
  List<String> registryPath = List.of();

  /** The latest path to the objects that the game holds; empty if none was ever found. */
  List<String> holderPath = List.of();

  /** Whether that path leads only to their pool, which the game's code can tell to release all. */
  boolean awaitsReleaseOfAll;

  /** How many objects are in use if their number is rising, and otherwise 0. */
  long growing;

  /** The pool whose objects are rising. */
  @Nullable PoolHistory growingPool;

  /** The most objects that were in use from a pool object that the game no longer uses. */
  long mostInEndedPool;

  /** The lines whose objects were seen to refer to this line's. */
  final Set<AcquireLine> owners = new HashSet<>();

  /** The lines whose objects were seen in the same entity as this line's. */
  final Set<AcquireLine> siblings = new HashSet<>();

  /** At the strict level, how many of the lost objects were last used on each line. */
  final Map<Site, Integer> lastUses = new HashMap<>();

  AcquireLine(ReportedPool pool, int siteId, @Nullable Site site) {
    this.pool = pool;
    this.siteId = siteId;
    this.site = site;
    droppedByDesign = pool.isDroppedByDesign(site);
  }

  boolean leaks() {
    return !droppedByDesign && lost + piledUp > 0;
  }

  /** As of the latest scan of the ledger. */
  long acquires() {
    ReportedPool.SiteTotals totals = pool.sites.get(siteId);
    return totals == null ? 0 : totals.acquires + totals.handovers;
  }

  @Nullable Site mostFrequentLastUse() {
    return Votes.winner(lastUses);
  }
}
