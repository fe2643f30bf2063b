package dev.lifeguard.agent.ledger;

import static dev.lifeguard.agent.ledger.counters.LedgerStatus.STATUS;
import static dev.lifeguard.agent.ledger.counters.PoolCountersRegistry.REGISTRY;

import dev.lifeguard.agent.ledger.calls.CallCounter;
import dev.lifeguard.agent.ledger.calls.CallCounterTable;
import dev.lifeguard.agent.ledger.calls.DeferredCalls;
import dev.lifeguard.agent.ledger.calls.SlowPath;
import dev.lifeguard.agent.ledger.calls.ThreadState;
import dev.lifeguard.agent.ledger.counters.MultiOwnerState;
import dev.lifeguard.agent.ledger.counters.PoolCounters;
import dev.lifeguard.agent.ledger.counters.PoolType;
import dev.lifeguard.agent.ledger.objects.InUseList;
import dev.lifeguard.agent.ledger.objects.ObjectState;
import dev.lifeguard.agent.ledger.threads.WatchedThread;
import jdk.internal.vm.annotation.DontInline;
import jdk.internal.vm.annotation.ForceInline;
import org.jspecify.annotations.Nullable;

/**
 * The methods that woven code calls to pass a site, and around each acquire and release. {@link
 * RareHooks} has the rest.
 *
 * <p>A site travels like a hidden argument: the caller passes it just before the call, and the
 * callee takes it first thing. So a call that was not woven finds none, rather than a wrong one.
 *
 * <p>A hook may run out of stack. Counting a call therefore either completes or changes nothing,
 * and in the second case the call goes to {@link DeferredCalls}.
 */
public final class Hooks {
  /** Passed in place of a site. */
  private static final int OWN_CALL = -1;

  private Hooks() {}

  @ForceInline
  public static void pass(int site) {
    ThreadState.current().site = site;
  }

  /** What a library does during a pool's call belongs to the line that made that call. */
  @ForceInline
  public static void passFromLibrary(int site) {
    ThreadState threadState = ThreadState.current();
    threadState.site = threadState.inside == 0 ? site : WatchedThread.siteOf(threadState.inside);
  }

  /** A library is about to call a pool of its own that ignores such calls. */
  @ForceInline
  public static void passOwnCall() {
    if (PoolType.hasOutsideCallers) {
      pass(OWN_CALL);
    }
  }

  /** For any other kind of pool, the compiler folds this to false. */
  @ForceInline
  static boolean isOwnCall(int type) {
    if ((type & PoolType.IGNORES_OWN_CALLS) == 0) {
      return false;
    }
    if (!PoolType.hasOutsideCallers) {
      return true;
    }
    ThreadState threadState = ThreadState.current();
    return threadState.site == OWN_CALL && threadState.takeSite() != 0;
  }

  @ForceInline
  public static int take() {
    return ThreadState.current().takeSite();
  }

  /** A library's facade may be reached from a pool's own call, as when a reset frees parts. */
  @ForceInline
  public static int takeInLibrary() {
    ThreadState threadState = ThreadState.current();
    int site = threadState.takeSite();
    return site != 0 ? site : WatchedThread.siteOf(threadState.inside);
  }

  /** Starts a call into {@code pool}. Returns null if it is not to be counted. */
  @ForceInline
  public static @Nullable CallCounter enter(Object pool, int type) {
    if (isOwnCall(type)) {
      return null;
    }
    ThreadState threadState = ThreadState.current();
    return counterFor(threadState, type, threadState.takeSite(), pool);
  }

  /**
   * Starts a release, and counts it before the pool, and so another thread, can have the object.
   * With no pool, the object goes back to where it came from.
   */
  @ForceInline
  public static @Nullable CallCounter releasing(
      @Nullable Object pool, int type, @Nullable Object object) {
    if (isOwnCall(type)) {
      return null;
    }
    int site = 0;
    try {
      ThreadState threadState = ThreadState.current();
      site = threadState.takeSite();
      return release(threadState, type, site, pool, object);
    } catch (StackOverflowError notCounted) {
      DeferredCalls.QUEUE.add(DeferredCalls.RELEASE, type, site, pool, object);
      return null;
    }
  }

  @ForceInline
  static @Nullable CallCounter release(
      ThreadState threadState, int type, int site, @Nullable Object pool, @Nullable Object object) {
    CallCounter counter =
        pool == null
            ? counterOfOwner(object, threadState, type, site)
            : counterFor(threadState, type, site, pool);
    if (counter != null && object != null) {
      if ((type & PoolType.RECLAIMS) == 0 || (threadState.inside & WatchedThread.RECLAIMING) == 0) {
        counter.release(pool, object, type);
      } else {
        reclaiming(counter, object);
      }
    }
    return counter;
  }

  /**
   * Marks the thread as inside the pool. Returns what {@link #acquired} or {@link #released} must
   * be given.
   */
  @ForceInline
  public static long goInside(@Nullable CallCounter counter) {
    if (counter == null) {
      return 0;
    }
    long outer = counter.threadState.inside;
    counter.threadState.inside = counter.inside;
    return outer;
  }

  @ForceInline
  private static void leave(@Nullable CallCounter counter, long outer) {
    if (counter != null) {
      counter.threadState.inside = outer;
    }
  }

  /** Ends an acquire. The object is null if there was none, or the pool threw. */
  @ForceInline
  public static void acquired(@Nullable CallCounter counter, long outer, @Nullable Object object) {
    leave(counter, outer);
    try {
      if (counter != null && object != null) {
        counter.acquire(object);
      } else if (counter != null) {
        acquireFailed(counter);
      }
    } catch (StackOverflowError notCounted) {
      DeferredCalls.QUEUE.add(DeferredCalls.ACQUIRE, 0, 0, counter, object);
    }
  }

  /** Ends a release. {@code thrown} is what the pool's method threw, if anything. */
  @ForceInline
  public static void released(
      @Nullable CallCounter counter,
      long outer,
      @Nullable Object object,
      @Nullable Throwable thrown) {
    leave(counter, outer);
    if (thrown instanceof StackOverflowError) {
      DeferredCalls queue = DeferredCalls.QUEUE;
      try {
        queue.add(DeferredCalls.INTERRUPTED_RELEASE, 0, 0, null, object);
      } catch (StackOverflowError noRoomForACall) {
        // The release has been counted and may not have happened, so this must not be lost.
        synchronized (queue) {
          int index = queue.end;
          if (index < queue.kinds.length) {
            queue.kinds[index] = DeferredCalls.INTERRUPTED_RELEASE;
            queue.objects[index] = object;
            queue.end = index + 1;
          }
        }
      }
    } else if (thrown != null && counter != null && object != null) {
      FailedReleases.threw(counter, object, thrown);
    }
  }

  /**
   * A hook threw. A stack overflow gets here only before the pool's method has begun, so the game
   * sees it as an overflow of that call. After anything else the counts can no longer be trusted,
   * and the game must not notice.
   */
  public static void failed(Throwable failure) {
    if (failure instanceof StackOverflowError overflow) {
      throw overflow;
    }
    Ledger.fail(failure);
  }

  @ForceInline
  static @Nullable CallCounter counterFor(
      ThreadState threadState, int type, int site, Object pool) {
    CallCounter counter = CallCounterTable.recent(threadState, type, site, pool);
    return counter != null ? counter : searchCounter(threadState, type, site, pool);
  }

  @DontInline
  private static @Nullable CallCounter searchCounter(
      ThreadState threadState, int type, int site, Object pool) {
    return DeferredCalls.QUEUE.end == 0 || DeferredCallReplay.catchUp()
        ? threadState.callCounters.enter(type, site, pool)
        : threadState.callCounters.openSlowPathOnly(type, site, pool);
  }

  @ForceInline
  static @Nullable CallCounter counterOfOwner(
      @Nullable Object object, ThreadState threadState, int type, int site) {
    CallCounter counter = CallCounterTable.recent(threadState, type, site);
    return counter != null && object != null && counter.hasInUse(object)
        ? counter
        : searchCounterOfOwner(object, threadState, type, site);
  }

  @DontInline
  private static @Nullable CallCounter searchCounterOfOwner(
      @Nullable Object object, ThreadState threadState, int type, int site) {
    ObjectState state = object == null ? null : RareHooks.currentState(object);
    PoolCounters poolCounters = null;
    if (state == null || state.holder == ObjectState.UNSEEN) {
      poolCounters = object == null ? null : PoolType.of(type).holderOfForgotten(object);
    } else {
      poolCounters =
          state.holder == ObjectState.MULTI_OWNER
              ? MultiOwnerState.lastOwner(state)
              : REGISTRY.find(Math.abs(state.holder));
    }
    Object pool =
        poolCounters == null || poolCounters.pool.type != PoolType.of(type)
            ? null
            : poolCounters.pool.get();
    return pool == null ? null : counterFor(threadState, type, site, pool);
  }

  @DontInline
  private static void reclaiming(CallCounter counter, Object object) {
    CallCounter own = counter.of(object);
    if (own != null) {
      SlowPath.reclaim(own, object);
    }
  }

  @DontInline
  private static void acquireFailed(CallCounter counter) {
    if (counter.pool.type.exhaustible && counter.pool.type.perThread) {
      InUseList inUseList = counter.threadState.inUseListOf(counter.pool);
      inUseList.compact();
      for (ObjectState state : inUseList.states) {
        PoolCounters poolCounters = REGISTRY.find(state.holder);
        if (poolCounters != null && poolCounters.pool == counter.pool) {
          int fromSameSite = 0;
          for (ObjectState other : inUseList.states) {
            fromSameSite += other.acquiredAt == state.acquiredAt ? 1 : 0;
          }
          STATUS.listener.exhausted(poolCounters, counter.site(), state.acquiredAt, fromSameSite);
        }
      }
    }
  }
}
