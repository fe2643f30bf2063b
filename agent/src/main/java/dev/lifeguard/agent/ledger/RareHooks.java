package dev.lifeguard.agent.ledger;

import java.util.List;
import jdk.internal.vm.annotation.ForceInline;
import org.jspecify.annotations.Nullable;

/**
 * What woven code calls for everything but a plain acquire or release. One advice serves them all,
 * with the action as a constant that the compiler folds. The site is only read here, because the
 * method may go on to hand it down.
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
  public static long enter(int action, int type, @Nullable Object pool, @Nullable Object subject) {
    ThreadState threadState = ThreadState.current();
    return switch (action) {
      case FORWARDED_ACQUIRE, ROUTE, ROUTE_EACH, CREATE -> threadState.site;
      case RELEASE_OR_DROP -> FacadeReleaseCheck.mayDrop(threadState, type, pool, subject);
      default -> goInside(threadState, action, type, pool, subject);
    };
  }

  /** The subject is what the method returned, if that is what it acts on; null if it threw. */
  @ForceInline
  public static void exit(
      int action, int type, @Nullable Object pool, @Nullable Object subject, long entered) {
    switch (action) {
      case FORWARDED_ACQUIRE -> forwarded(type, pool, subject, (int) entered);
      case ROUTE -> FacadeReleaseCheck.routed(type, subject, (int) entered);
      case ROUTE_EACH -> FacadeReleaseCheck.routedEach(type, subject, (int) entered);
      case RELEASE_OR_DROP -> FacadeReleaseCheck.mayHaveDropped(type, pool, subject, entered);
      case CREATE -> created(type, pool, subject);
      case CLEAR -> SweepCounting.cleared(ThreadState.current(), type, pool, entered);
      default -> SweepCounting.leave(ThreadState.current(), action, entered);
    }
  }

  /** A pool's constructor is returning. */
  public static void made(Object pool, int type) {
    try {
      if (Ledger.running) {
        PoolType.of(type).watch(pool);
      }
    } catch (Throwable failure) {
      Ledger.fail(failure);
    }
  }

  /** The field that says whether {@code object} is idle is about to be written. */
  public static void flagged(@Nullable Object object, boolean value, int type, int site) {
    try {
      if (object != null && value == PoolType.of(type).idleFlagValue && isInUse(object)) {
        CallCounter counter = Hooks.counterOfOwner(object, ThreadState.current(), type, site);
        if (counter != null) {
          counter.release(null, object, 0);
        }
      }
    } catch (Throwable failure) {
      Ledger.fail(failure);
    }
  }

  private static long goInside(
      ThreadState threadState,
      int action,
      int type,
      @Nullable Object pool,
      @Nullable Object subject) {
    long outer = threadState.inside;
    if (pool == null || !Ledger.running) {
      return outer;
    }
    if (action == RELEASE_EACH || action == RELEASE_ALL) {
      CallCounter counter = Hooks.counterFor(threadState, type, threadState.site, pool);
      if (counter != null && action == RELEASE_ALL) {
        releaseAll(counter);
      } else if (counter != null && subject != null) {
        BulkRelease.release(counter, pool, subject, type);
      }
      threadState.inside = counter == null ? outer : counter.inside;
      return outer;
    }
    return SweepCounting.enter(threadState, action, type, pool, subject);
  }

  private static void releaseAll(CallCounter counter) {
    InUseList inUseList = counter.threadState.inUseListOf(counter.pool);
    synchronized (inUseList) {
      List<ObjectState> states = inUseList.states;
      int others = 0;
      for (int i = 0; i < states.size(); i++) {
        ObjectState state = states.get(i);
        Object object = state.get();
        PoolCounters poolCounters = PoolCountersRegistry.find(state.holder);
        if (object != null && poolCounters != null && poolCounters.pool == counter.pool) {
          counter.release(null, object, 0);
        } else if (object != null && poolCounters != null && counter.pool.type.perThread) {
          states.set(others++, state);
        }
      }
      while (states.size() > others) {
        states.remove(states.size() - 1);
      }
    }
  }

  @ForceInline
  private static void forwarded(
      int type, @Nullable Object pool, @Nullable Object object, int site) {
    if (pool == null || object == null || !Ledger.running) {
      return;
    }
    ObjectState state = PooledClass.of(object).find(object);
    if (state == null || state.idle() || state.holder == ObjectState.UNSEEN) {
      CallCounter counter = Hooks.counterFor(ThreadState.current(), type, site, pool);
      if (counter != null) {
        counter.acquire(object);
      }
    }
  }

  private static void created(int type, @Nullable Object pool, @Nullable Object object) {
    if (pool != null && object != null && Ledger.running) {
      PoolCounters poolCounters = PoolType.of(type).watch(pool).countersFor(PooledClass.of(object));
      if (poolCounters != null) {
        poolCounters.created();
      }
    }
  }

  private static boolean isInUse(Object object) {
    ObjectState state = PooledClass.of(object).find(object);
    return state != null && state.inUse();
  }
}
