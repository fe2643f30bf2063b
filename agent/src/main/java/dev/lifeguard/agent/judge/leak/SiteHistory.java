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
  /** A pile that shrinks below this many objects is no finding any more. */
  private static final int MIN_PILE = 4;

  /** The clock by which objects are stamped lags by up to this part of a site's acquires. */
  private static final double CLOCK_LAG = 1.0 / 128;

  /** How long another thread may keep a buffer in a local variable without causing a collection. */
  private static final long IN_FLIGHT_NANOS = TimeUnit.SECONDS.toNanos(1);

  private static final int RETRY_FACTOR = 4;

  /**
   * Fewer objects than this are no sign of a level in play, since stale references can hold so
   * many.
   */
  private static final int MIN_LEVEL = 8;

  final PoolHistory pool;
  final SiteCounters counters;
  final AcquireLine line;
  final SiteSample sample = new SiteSample();
  final GrowthRule growth = new GrowthRule();

  /** Objects that are marked as abandoned and have not been collected yet. */
  int abandoned;

  /** Whether the collection that has just run left any of the abandoned objects alive. */
  boolean survivedCollection;

  /** How many objects had no path at the latest collection that left some alive. */
  int survivors;

  /** The most objects that any search has found in use. */
  int mostInUse;

  /** For disposables, how many only a registry holds. */
  private final RisingCount inRegistry = new RisingCount();

  private int piledUp;

  /** Objects without a path that are not known to be lost. */
  private int undecided;

  private boolean pilingUp;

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

  private long countedPiledUp;
  private long countedUnconfirmed;
  private long countedAtAnEnd;

  /** What the searches before the current one saw of the objects that the game holds. */
  private int heldBefore;

  private boolean heldAPileBefore;
  private float greatestHeldAge;
  private long acquiresAtLastFullSearch;

  /** The pool's acquires when an object was last found without a path for the second time. */
  private long acquiresAtSecondMiss = Long.MAX_VALUE;

  private boolean acquiredSinceSecondMiss;

  SiteHistory(PoolHistory pool, SiteCounters counters, AcquireLine line) {
    this.pool = pool;
    this.counters = counters;
    this.line = line;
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

  /** Whether the sample shows a pile in a registry, at a site from which others do come back. */
  boolean startsPilingUp(SearchTrigger trigger) {
    if (line.pool.isDisposable()) {
      return !pilingUp && !line.droppedByDesign && disposablesPileUp(trigger);
    }
    long returned = counters.acquires - counters.collected - sample.all.total();
    return !pilingUp
        && !line.droppedByDesign
        && returned > 0
        && sample.registryOnly.pilesUp()
        && !trigger.atExit();
  }

  /** Whether the sample has objects without a path that could be the line's first proven leak. */
  boolean mayProveLeak(SearchTrigger trigger) {
    if (line.leakProven || line.droppedByDesign || trigger.atExit()) {
      return false;
    } else if (trigger.onGameThread()) {
      return pool.isInPlayAt(trigger) && sample.suspects > 0;
    }
    return poolOutlivedTheSecondMiss() && sample.unreachedTwiceBefore > 0;
  }

  /**
   * Whether the pool has outlived the objects that lost their path. A pool that is filled once for
   * a level is not acquired from again, but is in play while the game goes on with most of its
   * objects.
   */
  boolean poolIsStillInPlay() {
    return pool.acquiredSinceLastSearch || (pool.gamePlayedOn && keptMostOf(sample.suspects));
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
    boolean someCameBack = sample.stillPiledUp + counters.collectedPiledUp < countedPiledUp;
    if (startsPilingUp(trigger)) {
      pilingUp = true;
    } else if (someCameBack
        && !(line.pool.isDisposable()
            ? disposablesPileUp(trigger)
            : sample.registryOnly.pilesUp())) {
      pilingUp = false;
    }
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
      next = pilingUp ? old : SearchMark.CANDIDATE;
    } else if (reachability == Reachability.REGISTRY_ONLY) {
      next = joinsThePile(state) ? SearchMark.PILED_UP : SearchMark.CANDIDATE;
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
    if (complete && !trigger.atExit()) {
      inRegistry.add(sample.registryOnly.total());
      line.hasMissing = unreturned() > sample.held.total();
    }
    line.endedUndecided |= trigger.atExit() && complete && endedWithAnUnsearchedPile();
    if (pilingUp && sample.registryOnly.total() > 0) {
      line.registryPath = sample.registryPath(search.heap);
    }
    boolean playedOnWithoutThem =
        !trigger.atExit() && pool.progress != progressWhenCollected && keptMostOf(pending);
    if (complete
        && (playedOnWithoutThem
            || ((line.leakProven || line.pool.has(Trait.OWNER)) && gameKeptItsObjects()))) {
      countPendingAsLost();
    }
    if ((pool.acquiredSinceLastSearch || keptMostOf(sample.suspects))
        && complete
        && !trigger.atExit()) {
      heldBefore = sample.held.total();
      heldAPileBefore |= sample.held.pilesUp();
      greatestHeldAge = Math.max(greatestHeldAge, pool.releases() - sample.oldestHeld);
      acquiresAtLastFullSearch = pool.totals.acquires;
    }
  }

  /** Brings the line's counts up to date. */
  void updateLine(SearchTrigger trigger, boolean cannotCollect) {
    long atAnEnd = trigger.atExit() || pool.counters.pool.refersTo(null) ? pending + undecided : 0;
    line.droppedAtAnEnd += atAnEnd - countedAtAnEnd;
    countedAtAnEnd = atAnEnd;
    long unconfirmed = cannotCollect && awaitsConfirmation() ? abandoned : 0;
    line.lostReferences = counters.lostReferences;
    line.unconfirmed += unconfirmed - countedUnconfirmed;
    countedUnconfirmed = unconfirmed;
    long lost = collectedLost + (line.leakProven || line.droppedByDesign ? abandoned : 0);
    line.lost += lost - countedLost;
    countedLost = lost;
    long pile = piledUp + counters.collectedPiledUp;
    pile = pilingUp && pile >= MIN_PILE ? pile : 0;
    line.piledUp += pile - countedPiledUp;
    countedPiledUp = pile;
  }

  private boolean joinsThePile(ObjectState state) {
    // What was there before anything had come back is scenery, such as a level's walls.
    boolean scenery =
        !line.pool.isDisposable()
            && state.releasesAtAcquire() == 0
            && sample.registryOnly.startsWithABatch();
    return pilingUp && !scenery && wasDroppedAlone(state);
  }

  private SearchMark markUnreached(ObjectState state, SearchMark old, SearchTrigger trigger) {
    if (old == SearchMark.ABANDONED || old == SearchMark.SURVIVED) {
      return old;
    }
    boolean abandonedNow;
    if (state instanceof CountedState counted && mayBeInFlight(counted, old, trigger)) {
      abandonedNow = false;
    } else if (pool.isInPlayAt(trigger)) {
      abandonedNow = true; // The game is stopped, and is using the pool at this moment.
    } else if (line.pool.has(Trait.OWNER)) {
      // It only gives its name to the finding for its parts, so it needs no proof of its own.
      abandonedNow = !trigger.atExit() || wasDroppedAlone(state);
    } else if (line.leakProven && wasDroppedAlone(state)) {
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

  /** False if the object may have been live when the game let go of a whole level, or ended. */
  private boolean wasDroppedAlone(ObjectState state) {
    float age = pool.releases() - state.releasesAtAcquire();
    return gameKeptItsObjects() || age > greatestHeldAge + 1 + clockLag();
  }

  /** Whether the game still holds objects from here, held none before, or has released those. */
  private boolean gameKeptItsObjects() {
    float releasesSinceYoungest = pool.releases() - sample.youngest;
    boolean releasedThem =
        sample.all.total() > 0 && !hasPending() && releasesSinceYoungest >= heldBefore + clockLag();
    // A search during an acquire finds that buffer held, though it is only passing through.
    int inPassing = line.pool.isReferenceCounted() ? 1 : 0;
    return sample.held.total() > 0 || heldBefore <= inPassing || releasedThem;
  }

  /** A resource has no pool that its objects could have gone with. */
  private boolean keptMostOf(long missing) {
    return pool.isResource()
        || (pool.reachable && sample.held.total() > Math.max(missing, MIN_LEVEL - 1));
  }

  /** Whether the run was over before a search could show if the game meant to keep a pile. */
  private boolean endedWithAnUnsearchedPile() {
    // Disposables that were held to the end have no returned ones to be told from.
    return pool.reachable
        && !line.pool.isDisposable()
        && !heldAPileBefore
        && acquiresAtLastFullSearch < pool.totals.acquires / 4
        && sample.unreached.pilesUp();
  }

  /** At exit the registry may be all that is left of the game, so only earlier searches count. */
  private boolean disposablesPileUp(SearchTrigger trigger) {
    int count = sample.registryOnly.total();
    return count >= MIN_PILE
        && inRegistry.hasKeptRising(trigger.atExit() ? inRegistry.latest() : count);
  }

  private double clockLag() {
    return Math.floor(counters.acquires * CLOCK_LAG);
  }

  private void countPendingAsLost() {
    collectedLost += pending;
    pending = 0;
    line.leakProven |= collectedLost > 0;
  }
}
