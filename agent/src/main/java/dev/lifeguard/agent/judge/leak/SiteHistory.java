package dev.lifeguard.agent.judge.leak;

import dev.lifeguard.agent.describe.Trait;
import dev.lifeguard.agent.ledger.counters.SiteCounters;
import dev.lifeguard.agent.ledger.objects.CountedState;
import dev.lifeguard.agent.ledger.objects.ObjectState;
import dev.lifeguard.agent.ledger.objects.SearchMark;
import dev.lifeguard.agent.ledger.threads.WatchedThread;
import java.util.List;
import java.util.concurrent.TimeUnit;

/**
 * Decides which of the objects that one site has acquired from one pool object are lost, from what
 * successive searches and collections show.
 */
final class SiteHistory {
  /** How long another thread may keep a buffer in a local variable without causing a collection. */
  private static final long IN_FLIGHT_NANOS = TimeUnit.SECONDS.toNanos(1);

  /** After a collection that proved nothing, this many times the objects are worth another. */
  private static final int RETRY_FACTOR = 4;

  final PoolHistory pool;
  final SiteCounters counters;
  final AcquireLine line;
  final SiteSample sample = new SiteSample();
  final GrowthRule growth = new GrowthRule();
  final RegistryPile pile;
  private final HeldObjects held;

  /** Objects that are marked as abandoned and have not been collected yet. */
  int abandoned;

  /** Whether the collection that has just run left any of the abandoned objects alive. */
  boolean survivedCollection;

  /** How many objects had no path at the latest collection that left some alive. */
  int survivors;

  /** The most objects that any search has found in use. */
  int mostInUse;

  private int piledUp;

  /** Objects without a path that are not known to be lost. */
  private int undecided;

  /** Objects that the latest search before the end missed, while their pool lay unused. */
  private long missedInPlay;

  /** How much of the ledger's counts of collected objects has been read. */
  private long collectedRead;

  private long collectedAbandonedRead;

  /** Collected objects that are known to be lost. */
  private long collectedLost;

  /** Collected objects that are lost if their pool is acquired from after {@link #pendingSince}. */
  private long pending;

  private long pendingSince;
  private long progressWhenCollected;

  /** What this history has added to the line's counts. */
  private long countedLost;

  private long countedUnconfirmed;
  private long countedAtAnEnd;
  private long countedInPlay;

  /** The pool's acquires when an object was last found without a path for the second time. */
  private long acquiresAtSecondMiss = Long.MAX_VALUE;

  private boolean acquiredSinceSecondMiss;

  SiteHistory(PoolHistory pool, SiteCounters counters, AcquireLine line) {
    this.pool = pool;
    this.counters = counters;
    this.line = line;
    pile = new RegistryPile(this);
    held = new HeldObjects(this);
  }

  /**
   * Takes in the objects that were collected while in use. Each is lost once its pool is acquired
   * from again. With {@code confirming}, the agent has just had the abandoned ones collected.
   */
  void readCollected(SearchTrigger trigger, boolean confirming) {
    long collected;
    long collectedAbandoned;
    synchronized (pool.counters) {
      collected = counters.collected - counters.collectedPiledUp - collectedRead;
      collectedAbandoned = counters.collectedAbandoned - collectedAbandonedRead;
    }
    collectedRead += collected;
    collectedAbandonedRead += collectedAbandoned;
    abandoned = (int) Math.max(0, abandoned - collectedAbandoned);
    long acquires = pool.counters.acquires();
    if (acquires > pendingSince) {
      countPendingAsLost();
    }
    long provenNow = confirming || line.leakProven || line.droppedByDesign ? collectedAbandoned : 0;
    collectedLost += provenNow;
    line.leakProven |= provenNow > 0;
    if (collected > provenNow) {
      pending += collected - provenNow;
      pendingSince = acquires;
      progressWhenCollected = pool.progress;
    }
    if (pool.isInPlayAt(trigger)) {
      countPendingAsLost();
    }
  }

  void beginSearch(SearchTrigger trigger) {
    acquiredSinceSecondMiss = pool.totals.acquires > acquiresAtSecondMiss;
    readCollected(trigger, false);
  }

  /** Whether objects were collected that may have gone with the pool or the game. */
  boolean hasPending() {
    return pending > 0;
  }

  /** Whether the sample has objects without a path that could be the line's first proven leak. */
  boolean mayProveLeak(SearchTrigger trigger) {
    if (line.leakProven || line.droppedByDesign || trigger.atExit()) {
      return false;
    } else if (trigger.onGameThread()) {
      return isStoppedInPlay(trigger) && sample.suspects > 0;
    }
    return poolOutlivedTheSecondMiss() && sample.unreachedTwiceBefore > 0;
  }

  /**
   * Whether the pool has outlived the objects that lost their path. A pool that is filled once for
   * a level is not acquired from again, but is in play while the game goes on with most of its
   * objects.
   */
  boolean poolIsStillInPlay() {
    return pool.acquiredSinceLastSearch || (pool.gamePlayedOn && held.outnumber(sample.suspects));
  }

  /** Whether only a collection is missing to prove a leak. */
  boolean awaitsConfirmation() {
    return abandoned > 0 && !line.leakProven && !line.droppedByDesign;
  }

  /** Whether so many more objects have no path that another collection is worth a try. */
  boolean hasOutgrownItsSurvivors() {
    return sample.unreached.total() > RETRY_FACTOR * survivors;
  }

  /** The objects from here that are still in use, or were collected so. */
  long unreturned() {
    return sample.all.total() + counters.collected;
  }

  /** Some of the objects that were collected in use since the last call. */
  List<ObjectState> takeCollectedExamples() {
    return hasPending() ? List.of() : pool.counters.takeCollectedExamples(counters);
  }

  /** Prepares to {@link #mark} each object, once the sample is complete. */
  void beginMarking(SearchTrigger trigger) {
    pile.update(trigger);
    abandoned = 0;
    piledUp = 0;
    undecided = 0;
  }

  /** The mark that an object has after this search. */
  SearchMark mark(ObjectState state, Reachability reachability, SearchTrigger trigger) {
    SearchMark old = state.mark();
    SearchMark next;
    if (reachability == Reachability.HELD) {
      next = SearchMark.CANDIDATE;
    } else if (old == SearchMark.PILED_UP) {
      next = pile.exists() ? old : SearchMark.CANDIDATE;
    } else if (reachability == Reachability.REGISTRY_ONLY) {
      boolean joins = pile.exists() && !pile.isScenery(state) && held.wasDroppedAlone(state);
      next = joins ? SearchMark.PILED_UP : SearchMark.CANDIDATE;
    } else {
      next = reachability == Reachability.UNKNOWN ? old : markUnreached(state, old, trigger);
    }
    abandoned += next == SearchMark.ABANDONED ? 1 : 0;
    piledUp += next == SearchMark.PILED_UP ? 1 : 0;
    undecided += next == SearchMark.UNREACHED || next == SearchMark.UNREACHED_TWICE ? 1 : 0;
    return next;
  }

  /** Remembers what later searches need of this one. */
  void endMarking(SearchTrigger trigger, StagedSearch search) {
    boolean complete = !search.gaveUp();
    mostInUse = Math.max(mostInUse, sample.all.total());
    line.endedUndecided |= trigger.atExit() && complete && held.endedWithAnUnsearchedPile();
    if (pile.exists() && sample.registryOnly.total() > 0) {
      line.registryPath = sample.registryPath(search.heap);
    }
    boolean playedOnWithoutThem =
        (trigger.betweenFrames() || (!trigger.atExit() && pool.progress != progressWhenCollected))
            && held.outnumber(pending);
    if (complete
        && (playedOnWithoutThem
            || ((line.leakProven || line.pool.has(Trait.OWNER)) && held.wereNotAllDropped()))) {
      countPendingAsLost();
    }
    if (complete && !trigger.atExit()) {
      held.remember();
      pile.remember();
      missedInPlay = pool.isKeptButUnused() ? pending + undecided : 0;
      line.missing = unreturned() - sample.held.total();
    }
  }

  /** Brings the line's counts up to date. */
  void updateLine(SearchTrigger trigger, boolean cannotCollect) {
    long atAnEnd = trigger.atExit() || pool.counters.pool.refersTo(null) ? pending + undecided : 0;
    line.droppedAtAnEnd += atAnEnd - countedAtAnEnd;
    countedAtAnEnd = atAnEnd;
    long inPlay =
        pool.counters.pool.refersTo(null) || pool.acquiredSinceLastSearch
            ? 0
            : Math.min(missedInPlay, atAnEnd);
    line.droppedInPlay += inPlay - countedInPlay;
    countedInPlay = inPlay;
    long unconfirmed = cannotCollect && awaitsConfirmation() ? abandoned : 0;
    line.lostReferences = counters.lostReferences;
    line.unconfirmed += unconfirmed - countedUnconfirmed;
    countedUnconfirmed = unconfirmed;
    long lost = collectedLost + (line.leakProven || line.droppedByDesign ? abandoned : 0);
    line.lost += lost - countedLost;
    countedLost = lost;
    pile.updateLine(piledUp);
  }

  private SearchMark markUnreached(ObjectState state, SearchMark old, SearchTrigger trigger) {
    if (old == SearchMark.ABANDONED || old == SearchMark.SURVIVED) {
      return old;
    }
    boolean abandonedNow;
    if (state instanceof CountedState counted && mayBeInFlight(counted, old, trigger)) {
      abandonedNow = false;
    } else if (isStoppedInPlay(trigger)) {
      abandonedNow = true;
    } else if (line.pool.has(Trait.OWNER)) {
      // It only gives its name to the finding for its parts, so it needs no proof of its own.
      abandonedNow = !trigger.atExit() || held.wasDroppedAlone(state);
    } else if (line.leakProven && held.wasDroppedAlone(state)) {
      abandonedNow = true;
    } else if (trigger.atExit()) {
      abandonedNow = false; // A game that has ended may let go of everything.
    } else {
      abandonedNow = old == SearchMark.UNREACHED_TWICE && poolOutlivedTheSecondMiss();
    }
    if (abandonedNow) {
      return SearchMark.ABANDONED;
    }
    if (old == SearchMark.UNREACHED) {
      acquiresAtSecondMiss = pool.counters.acquires();
    }
    return old == SearchMark.CANDIDATE ? SearchMark.UNREACHED : SearchMark.UNREACHED_TWICE;
  }

  /**
   * Whether the game is stopped while it uses the pool, or between two frames of the pool's level.
   */
  private boolean isStoppedInPlay(SearchTrigger trigger) {
    return pool.isInPlayAt(trigger) || (trigger.betweenFrames() && held.outnumber(sample.suspects));
  }

  /** A pool that is seldom used may have had its only acquire several searches ago. */
  private boolean poolOutlivedTheSecondMiss() {
    return poolIsStillInPlay() || acquiredSinceSecondMiss;
  }

  /**
   * Buffers pass from thread to thread, in variables that a search does not see. So one that has no
   * path counts as lost only after a while, or if it is one of a pile.
   */
  private boolean mayBeInFlight(CountedState state, SearchMark old, SearchTrigger trigger) {
    long now = System.nanoTime();
    if (old == SearchMark.CANDIDATE) {
      state.unreachedSince = now;
    }
    if (trigger.atExit()
        || now - state.unreachedSince >= IN_FLIGHT_NANOS
        || (trigger.onGameThread() && !WatchedThread.areSeveral())) {
      return false;
    }
    return !(line.leakProven ? old != SearchMark.CANDIDATE : sample.unreached.pilesUp());
  }

  private void countPendingAsLost() {
    collectedLost += pending;
    pending = 0;
    line.leakProven |= collectedLost > 0;
  }
}
