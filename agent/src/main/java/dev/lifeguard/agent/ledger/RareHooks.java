package dev.lifeguard.agent.ledger;

import static dev.lifeguard.agent.ledger.counters.LedgerStatus.STATUS;

import dev.lifeguard.agent.ledger.base.OwnCost;
import dev.lifeguard.agent.ledger.base.StackHeadroom;
import dev.lifeguard.agent.ledger.calls.CallCounter;
import dev.lifeguard.agent.ledger.calls.DeferredCalls;
import dev.lifeguard.agent.ledger.calls.ThreadState;
import dev.lifeguard.agent.ledger.counters.PoolCounters;
import dev.lifeguard.agent.ledger.counters.PoolType;
import dev.lifeguard.agent.ledger.objects.ObjectState;
import dev.lifeguard.agent.ledger.objects.PooledClass;
import dev.lifeguard.agent.ledger.threads.WatchedThread;
import jdk.internal.vm.annotation.ForceInline;
import org.jspecify.annotations.Nullable;

/**
 * The methods that woven code calls for a pool's less common operations, such as creating an
 * object, a bulk release or a sweep. One advice serves them all, with the action as a constant that
 * the compiler folds. The site is only read here, because the method may go on to hand it down.
 */
public final class RareHooks {
  /** An acquire that calls another, and counts only what that one did not. */
  public static final int FORWARDED_ACQUIRE = 0;

  public static final int RELEASE_EACH = 1;
  public static final int RELEASE_ALL = 2;
  public static final int CREATE = 3;
  public static final int DESTROY = 4;
  public static final int SWEEP = 5;
  public static final int CLEAR = 6;
  public static final int RECLAIM = 7;
  public static final int ROUTE = 8;
  public static final int ROUTE_EACH = 9;
  public static final int RELEASE_OR_DROP = 10;

  private RareHooks() {}

  /** Returns what {@link #exit} must be given: the site, or what the thread was inside. */
  @ForceInline
  public static long enter(
      ThreadState threadState,
      int action,
      int type,
      @Nullable Object pool,
      @Nullable Object subject) {
    return switch (action) {
      case FORWARDED_ACQUIRE, ROUTE, ROUTE_EACH, CREATE -> threadState.site;
      case RELEASE_OR_DROP -> FacadeReleaseCheck.mayDrop(threadState, type, pool, subject);
      default -> goInside(threadState, action, type, pool, subject);
    };
  }

  /** The subject is what the method returned, if that is what it acts on; null if it threw. */
  @ForceInline
  public static void exit(
      ThreadState threadState,
      int action,
      int type,
      @Nullable Object pool,
      @Nullable Object subject,
      long entered,
      @Nullable Throwable thrown) {
    if (action == RELEASE_EACH
        || action == RELEASE_ALL
        || action == SWEEP
        || action == CLEAR
        || action == RECLAIM) {
      // Before any call, which could overflow the stack and leave the thread inside for good.
      threadState.inside = entered;
    }
    try {
      switch (action) {
        case FORWARDED_ACQUIRE -> forwarded(type, pool, subject, (int) entered);
        case ROUTE -> FacadeReleaseCheck.routed(threadState, type, subject, (int) entered);
        case ROUTE_EACH -> FacadeReleaseCheck.routedEach(type, subject, (int) entered);
        case RELEASE_OR_DROP -> FacadeReleaseCheck.mayHaveDropped(type, pool, subject, entered);
        case CREATE -> created(type, pool, subject);
        case CLEAR -> SweepCounting.cleared(threadState, type, pool, entered);
        case RELEASE_EACH -> BulkRelease.ended(subject, thrown);
        case SWEEP -> SweepCounting.ended(threadState, entered);
        default -> {}
      }
    } catch (StackOverflowError notCounted) {
      // The other actions only check or time something, which is left out.
      if (action == FORWARDED_ACQUIRE) {
        DeferredCalls.QUEUE.add(
            DeferredCalls.FORWARDED_ACQUIRE, type, (int) entered, pool, subject);
      } else if (action == CREATE) {
        DeferredCalls.QUEUE.add(DeferredCalls.CREATE, type, 0, pool, subject);
      }
    }
  }

  /** A pool's constructor is returning. */
  public static void made(Object pool, int type) {
    try {
      if (STATUS.running) {
        long mark = OwnCost.begin();
        PoolType.of(type).made(pool);
        OwnCost.end(mark);
      }
    } catch (StackOverflowError notWatchedYet) {
      // It is watched from its first use, without the line that made it.
    } catch (Throwable failure) {
      Ledger.fail(failure);
    }
  }

  /** The field that says whether {@code object} is idle is about to be written. */
  public static void flagged(@Nullable Object object, boolean value, int type, int site) {
    try {
      if (value == PoolType.of(type).idleFlagValue) {
        releaseByFlag(object, type, site);
      }
    } catch (StackOverflowError notCounted) {
      if (value == PoolType.all[type].idleFlagValue) {
        DeferredCalls.QUEUE.add(DeferredCalls.RELEASE_BY_FLAG, type, site, null, object);
      }
    } catch (Throwable failure) {
      Ledger.fail(failure);
    }
  }

  static void releaseByFlag(@Nullable Object object, int type, int site) {
    if (object != null && isInUse(object)) {
      Hooks.release(ThreadState.current(), type, site, null, object);
    }
  }

  private static long goInside(
      ThreadState threadState,
      int action,
      int type,
      @Nullable Object pool,
      @Nullable Object subject) {
    long outer = threadState.inside;
    if (pool == null || !STATUS.running) {
      return outer;
    }
    if (action == RELEASE_EACH || action == RELEASE_ALL) {
      CallCounter counter = Hooks.counterFor(threadState, type, threadState.site, pool);
      if (counter != null && action == RELEASE_ALL) {
        try {
          BulkRelease.releaseAll(counter);
        } catch (StackOverflowError notCounted) {
          DeferredCalls.QUEUE.add(DeferredCalls.RELEASE_ALL, 0, 0, counter, null);
        }
      } else if (counter != null && subject != null) {
        BulkRelease.release(counter, pool, subject, type);
      }
      threadState.inside = counter == null ? outer : counter.inside;
      return outer;
    }
    DeferredCallReplay.catchUp();
    StackHeadroom.requireForCounting();
    return SweepCounting.enter(threadState, action, type, pool, subject);
  }

  @ForceInline
  static void forwarded(int type, @Nullable Object pool, @Nullable Object object, int site) {
    if (pool == null || object == null || !STATUS.running) {
      return;
    }
    ObjectState state = currentState(object);
    if (state == null || state.idle() || state.holder == ObjectState.UNSEEN) {
      CallCounter counter = Hooks.counterFor(ThreadState.current(), type, site, pool);
      if (counter != null) {
        counter.acquire(object);
      }
    }
  }

  static void created(int type, @Nullable Object pool, @Nullable Object object) {
    if (pool != null && object != null && STATUS.running && isCounted(type, pool)) {
      long mark = OwnCost.begin();
      PoolCounters poolCounters = PoolType.of(type).watch(pool).countersFor(PooledClass.of(object));
      OwnCost.end(mark);
      if (poolCounters != null) {
        poolCounters.created();
      }
    }
  }

  /** A pool that ignores its library's calls creates for the game only inside a counted call. */
  private static boolean isCounted(int type, Object pool) {
    return (type & PoolType.IGNORES_OWN_CALLS) == 0
        || (PoolType.hasOutsideCallers
            && WatchedThread.poolOf(ThreadState.current().inside)
                == PoolType.of(type).watch(pool).id);
  }

  private static boolean isInUse(Object object) {
    ObjectState state = currentState(object);
    return state != null && state.inUse();
  }

  /** Throws if the state may be out of date, because deferred calls could not be counted first. */
  static @Nullable ObjectState currentState(Object object) {
    if (!DeferredCallReplay.catchUp()) {
      DeferredCalls.QUEUE.requireTurn();
    }
    return PooledClass.of(object).find(object);
  }
}
