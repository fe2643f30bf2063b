package dev.lifeguard.agent.ledger.calls;

import static dev.lifeguard.agent.ledger.counters.LedgerStatus.STATUS;
import static dev.lifeguard.agent.ledger.counters.PoolCountersRegistry.REGISTRY;

import dev.lifeguard.agent.ledger.base.OwnCost;
import dev.lifeguard.agent.ledger.base.StackHeadroom;
import dev.lifeguard.agent.ledger.base.UnsafeFields;
import dev.lifeguard.agent.ledger.counters.Misuse;
import dev.lifeguard.agent.ledger.counters.MultiOwnerState;
import dev.lifeguard.agent.ledger.counters.MultiOwnerState.Lease;
import dev.lifeguard.agent.ledger.counters.PoolCounters;
import dev.lifeguard.agent.ledger.counters.PoolType;
import dev.lifeguard.agent.ledger.counters.WatchedPool;
import dev.lifeguard.agent.ledger.objects.CountedState;
import dev.lifeguard.agent.ledger.objects.ObjectState;
import dev.lifeguard.agent.ledger.objects.ObjectStates;
import dev.lifeguard.agent.ledger.threads.WatchedThread;
import jdk.internal.vm.annotation.DontInline;
import org.jspecify.annotations.Nullable;

/**
 * Counts the acquires and releases that the fast path leaves (new objects, sampled releases and
 * faults), and detects misuse.
 */
public final class SlowPath {

  private SlowPath() {}

  @DontInline
  public static void acquire(CallCounter counter, Object object) {
    PoolCounters poolCounters = counter.poolCounters;
    WatchedPool pool = poolCounters.pool;
    ObjectState state = stateOf(counter, object, poolCounters.id);
    PoolCounters holder = holderOf(state, poolCounters);
    if (belongsToOtherPool(state, holder, pool)) {
      return;
    }
    counter.openFastAcquires();
    if (holder != null && state.inUse() && canLend(holder.pool, pool)) {
      borrow(counter, state, holder, object);
      return;
    }
    if (state.holder == ObjectState.MULTI_OWNER || (state.inUse() && holder != null)) {
      acquireInUse(counter, state, holder);
      count(counter, state, state.holder, object);
      return;
    }
    if (holder == poolCounters && !pool.confirmed() && state.stamp != ObjectState.NEVER_ACQUIRED) {
      pool.sawRoundTrip();
    }
    count(counter, state, poolCounters.id, object);
    if (holder != poolCounters && !pool.type.reportsCreates) {
      counter.creates++;
    }
  }

  /** A pool that may take an object back unseen must go on holding it. */
  private static boolean canLend(WatchedPool lender, WatchedPool borrower) {
    return lender != borrower
        && !borrower.mayBe(lender)
        && !lender.listsInUse()
        && !lender.hasUnseenReleases();
  }

  /**
   * A pool hands out what it got from another. The object is now the outer pool's alone, so that
   * its loss is one leak, at the game's line. The lender's counts keep it in use.
   */
  private static void borrow(
      CallCounter counter, ObjectState state, PoolCounters lender, Object object) {
    lender.lends = true;
    counter.poolCounters.lender = lender;
    count(counter, state, counter.poolCounters.id, object);
    if (state.releasedAt == 0 && !counter.pool.type.reportsCreates) {
      counter.creates++;
    }
  }

  /** It comes from the pool that borrowed it, or straight from that pool's user. */
  private static void returnToLender(
      CallCounter counter, ObjectState state, PoolCounters borrower, Object object) {
    boolean direct = state.inUse();
    char acquiredFromBorrower = state.acquiredAt;
    char releasedToBorrower = state.releasedAt;
    counter.pool.sawReturn();
    // The listener must not pair the borrower's line of acquire with the borrower's own release.
    state.acquiredAt = direct ? acquiredFromBorrower : 0;
    counter.countRelease(state, -counter.poolCounters.id, 1, object);
    state.acquiredAt = acquiredFromBorrower;
    if (direct) {
      borrower.inUseCounter.returnedElsewhere();
    } else {
      state.releasedAt = releasedToBorrower;
    }
  }

  private static ObjectState stateOf(CallCounter counter, Object object, int creator) {
    DeferredCalls.QUEUE.requireTurn();
    ObjectState state = counter.pooledClass.find(object);
    // An object that has a reference count but needs no release is watched as a pooled one instead.
    if (state != null && !(state instanceof CountedState && state.holder == ObjectState.UNSEEN)) {
      return state;
    }
    long mark = OwnCost.begin();
    state = addState(counter, object, creator);
    OwnCost.end(mark);
    return state;
  }

  private static ObjectState addState(CallCounter counter, Object object, int creator) {
    long field = counter.pooledClass.stateField;
    // A discovered class may be only a queue, whose objects go on to a pool that is checked for
    // leaks.
    if (counter.pool.isGroup && !counter.pool.type.discovered && field != UnsafeFields.NONE) {
      return ObjectStates.addToFieldOnly(object, field);
    }
    return ObjectStates.add(
        object,
        field,
        counter.poolCounters.addsLastingState(),
        WatchedThread.areSeveral(),
        creator);
  }

  private static void count(CallCounter counter, ObjectState state, int holder, Object object) {
    int before = state.holder;
    try {
      if (counter.pool.listsInUse()) {
        // The list drops what is idle, and another thread may be adding to it.
        state.holder = holder;
        counter.threadState.inUseListOf(counter.pool).add(state);
      }
      counter.countAcquire(state, holder, object);
    } catch (StackOverflowError notCounted) {
      state.holder = before;
      throw notCounted;
    }
  }

  private static void acquireInUse(
      CallCounter counter, ObjectState state, @Nullable PoolCounters holder) {
    StackHeadroom.requireForCounting();
    WatchedPool pool = counter.pool;
    if (holder == counter.poolCounters && state.inUse() && pool.hasUnseenReleases()) {
      // It came back unseen, or its owner never marked it as live, so nobody holds it.
      pool.missedRelease = pool.type.hasUndescribedRelease;
      counter.releases++;
      counter.poolCounters.inUseCounter.returnedElsewhere();
    } else {
      acquireMultiOwner(counter, state);
    }
  }

  /** Returns false if the pool is known to have refused the object. */
  @DontInline
  public static boolean release(CallCounter counter, Object object, boolean refusesMisuse) {
    PoolCounters poolCounters = counter.poolCounters;
    WatchedPool pool = poolCounters.pool;
    ObjectState state = stateOf(counter, object, 0);
    PoolCounters holder = holderOf(state, poolCounters);
    if (belongsToOtherPool(state, holder, pool)) {
      pool.sawForeignRelease();
      return false;
    }
    counter.openFastReleases();
    if (state.inUse() && holder == poolCounters) {

      pool.sawReturn();
      counter.countRelease(state, -poolCounters.id, 1, object);
      return true;
    }
    StackHeadroom.requireForCounting();
    if (holder != null && holder.isBuiltOn(poolCounters)) {
      returnToLender(counter, state, holder, object);
      return true;
    }
    char releasedBefore = state.releasedAt;
    boolean kept = true;
    if (holder != null || state.holder == ObjectState.MULTI_OWNER) {
      counter.lastIrregularRelease = counter.releases + 1;
      kept = releaseMultiOwner(counter, state, refusesMisuse);
      counter.countRelease(state, state.holder, 0, object);
    } else if (poolCounters.takeForgottenInUse()) {
      counter.countRelease(state, -poolCounters.id, 1, object);
    } else {
      pool.sawForeignRelease();
      kept = !refusesMisuse;
      state.stamp = ObjectState.NEVER_ACQUIRED;
      counter.countRelease(state, kept ? -poolCounters.id : ObjectState.UNSEEN, 0, object);
    }
    if (!kept) {
      poolCounters.refused();
      state.releasedAt = releasedBefore;
    }
    return kept;
  }

  /** The pool took an object away from its owner. */
  public static void reclaim(CallCounter counter, Object object) {
    DeferredCalls.QUEUE.requireTurn();
    ObjectState state = counter.pooledClass.find(object);
    if (state != null && state.holder == counter.poolCounters.id) {
      StackHeadroom.requireForReporting();
      report(Misuse.RECLAIMED, counter.poolCounters, counter.site(), state, state.acquiredAt, null);
      counter.releaseOwn(object, 0);
      synchronized (MultiOwnerState.LOCK) {
        MultiOwnerState.of(state).reclaimed = true;
      }
    }
  }

  /** A facade has returned, and the object that it was given is still in use. */
  public static void ignored(ObjectState state, int site) {
    PoolCounters poolCounters = REGISTRY.find(state.holder);
    if (poolCounters != null) {
      StackHeadroom.requireForReporting();
      report(Misuse.IGNORED_RELEASE, poolCounters, site, state, state.acquiredAt, null);
      synchronized (MultiOwnerState.LOCK) {
        MultiOwnerState.of(state).alreadyReported = true;
      }
    }
  }

  private static void acquireMultiOwner(CallCounter counter, ObjectState state) {
    PoolCounters poolCounters = counter.poolCounters;
    Lease earlier;
    boolean explained;
    boolean lent;
    synchronized (MultiOwnerState.LOCK) {
      MultiOwnerState multiOwner = MultiOwnerState.of(state);
      earlier = multiOwner.leaseIn(poolCounters);
      if ((earlier != null && !multiOwner.mayBeIdle) || !poolCounters.pool.confirmed()) {
        StackHeadroom.requireForReporting();
      }
      if (earlier != null && multiOwner.mayBeIdle) {
        // The release that an overflow interrupted did reach the pool.
        multiOwner.end(earlier);
        multiOwner.addCopy(poolCounters);
        poolCounters.correctReleases(state.releasedAt, 1);
        earlier = null;
      }
      explained = multiOwner.takeCopy(poolCounters);
      lent = multiOwner.isLentBy(poolCounters);
      if (earlier == null && !explained && !poolCounters.pool.type.reportsCreates) {
        poolCounters.created();
      }
      if (explained && !poolCounters.pool.confirmed()) {
        poolCounters.pool.sawRoundTrip();
      }
      multiOwner.addLease(new Lease(poolCounters, counter.site()));
      multiOwner.reclaimed = false;
      multiOwner.collapseIfSimple(state);
    }
    if (earlier != null && explained && !lent) {
      STATUS.listener.sharedAfterDoubleRelease(state, counter.site());
    } else if (earlier != null && !explained) {
      poolCounters.pool.checkForOverlap(counter.threadState, counter.site());
      report(Misuse.DOUBLE_ACQUIRE, poolCounters, counter.site(), state, earlier.site(), null);
    }
  }

  private static boolean releaseMultiOwner(
      CallCounter counter, ObjectState state, boolean refusesMisuse) {
    PoolCounters poolCounters = counter.poolCounters;
    PoolType type = poolCounters.pool.type;
    Misuse misuse = null;
    Lease lease;
    boolean kept = true;
    synchronized (MultiOwnerState.LOCK) {
      PoolCounters idleIn = state.idle() ? REGISTRY.find(-state.holder) : null;
      MultiOwnerState multiOwner = MultiOwnerState.of(state);
      if (idleIn != null && poolCounters.isBuiltOn(idleIn)) {
        // This pool passed its first release on, and so may hand out that copy too.
        multiOwner.addCopy(poolCounters);
      }
      lease = multiOwner.leaseIn(poolCounters);
      if (lease == null && !(type.ignoresRepeats && multiOwner.leases.isEmpty())) {
        StackHeadroom.requireForReporting();
      }
      if (lease != null) {
        multiOwner.end(lease);
        multiOwner.alreadyReported = false;
      } else if (multiOwner.leases.isEmpty() || multiOwner.isIdleButBorrowedIn(poolCounters)) {
        kept = !refusesMisuse && !type.ignoresRepeats;
        // A pool that is built on this one passes on a double release that has been reported there.
        boolean passedOn =
            multiOwner.doubledIn(WatchedThread.poolOf(counter.threadState.inside), poolCounters);
        Misuse repeat = kept ? Misuse.DOUBLE_RELEASE : Misuse.REFUSED_DOUBLE_RELEASE;
        misuse = type.ignoresRepeats || multiOwner.reclaimed || passedOn ? null : repeat;
        multiOwner.reclaimed = false;
      } else {
        lease = multiOwner.leases.get(multiOwner.leases.size() - 1);
        if (!poolCounters.pool.mayBe(lease.poolCounters().pool)) {
          misuse = refusesMisuse ? Misuse.REFUSED_WRONG_POOL : Misuse.WRONG_POOL;
        }
        kept = !refusesMisuse;
        multiOwner.alreadyReported = !kept;
        if (kept) {
          multiOwner.end(lease);
        }
      }
      if (kept) {
        multiOwner.addCopy(poolCounters);
      }
      multiOwner.collapseIfSimple(state);
    }
    if (misuse != null) {
      int acquiredAt = lease == null ? state.acquiredAt : lease.site();
      report(
          misuse,
          poolCounters,
          counter.site(),
          state,
          acquiredAt,
          lease == null ? null : lease.poolCounters());
    }
    return kept;
  }

  /** The pool that has the object, unless that is gone or may be no pool at all. */
  private static @Nullable PoolCounters holderOf(ObjectState state, PoolCounters asking) {
    PoolCounters holder = REGISTRY.find(Math.abs(state.holder));
    if (holder != null && holder.pool.type.disposable && !asking.pool.type.disposable) {
      takeOverDisposable(state, holder);
      return null;
    }
    boolean doubtful = holder != null && !holder.pool.confirmed() && asking.pool.confirmed();
    return doubtful || (holder != null && holder.pool.refersTo(null)) ? null : holder;
  }

  /** An object has one state, so a disposable that the game pools is watched as a pooled object. */
  private static void takeOverDisposable(ObjectState state, PoolCounters disposables) {
    StackHeadroom.requireForCounting();
    if (state.inUse()) {
      disposables.inUseCounter.returnedElsewhere();
    }
    state.holder = ObjectState.UNSEEN;
  }

  /**
   * A class that may be only a queue must not disturb the objects that pass through it, and no pool
   * must disturb one that has a reference count.
   */
  private static boolean belongsToOtherPool(
      ObjectState state, @Nullable PoolCounters holder, WatchedPool pool) {
    if (state instanceof CountedState) {
      pool.hasCountedObjects = true;
      return true;
    }
    if (pool.confirmed()) {
      return false;
    }
    PoolCounters owner =
        state.holder == ObjectState.MULTI_OWNER ? MultiOwnerState.lastOwner(state) : holder;
    return owner != null && owner.pool != pool;
  }

  public static void report(
      Misuse misuse,
      PoolCounters poolCounters,
      int site,
      ObjectState state,
      int acquiredAt,
      @Nullable PoolCounters from) {
    STATUS.listener.misused(misuse, poolCounters, state, site, state.releasedAt, acquiredAt, from);
  }
}
