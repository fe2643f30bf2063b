package dev.lifeguard.agent.ledger.strict;

import dev.lifeguard.agent.ledger.Hooks;
import dev.lifeguard.agent.ledger.Ledger;
import dev.lifeguard.agent.ledger.StrictAccess;
import dev.lifeguard.agent.ledger.base.StackHeadroom;
import dev.lifeguard.agent.ledger.calls.CallCounter;
import dev.lifeguard.agent.ledger.counters.PoolCounters;
import dev.lifeguard.agent.ledger.counters.WatchedPool;
import java.lang.invoke.MethodHandle;
import org.jspecify.annotations.Nullable;

/**
 * Delays the reuse of released objects, so that a use after release finds its object still idle.
 * When a pool offers an object that was released a moment ago, it is set aside and the pool is
 * asked again. Only the object that the game gets is counted.
 */
public final class Quarantine {
  /** The field that the weaver adds to a pool for its {@link PoolQuarantine}. */
  public static final String FIELD = "lifeguard$quarantine";

  /** The result of {@link #acquire} that makes the pool's method run its original code. */
  public static final Object PROCEED = new Object();

  /** How many acquires from its pool an object waits for. */
  private static final int DELAY = 64;

  static volatile boolean on;

  private Quarantine() {}

  /** Runs in place of the pool's {@code method}, and throws only what that throws. */
  public static @Nullable Object acquire(Object pool, @Nullable Object key, int type, String method)
      throws Throwable {
    PoolCallDepth callDepth;
    PoolQuarantine poolQuarantine;
    QuarantineQueue queue;
    MethodHandle acquire;
    CallCounter counter;
    long outer;
    boolean delays;
    try {
      callDepth = PoolCallDepth.current();
      boolean ours = callDepth.calledByQuarantine;
      callDepth.calledByQuarantine = false;
      if (ours) {
        return PROCEED;
      }
      WatchedPool watched = on ? StrictAccess.poolOf(type, pool) : null;
      // A class that may be only a queue must keep its order, and is worth no note.
      callDepth.passedQuarantine = watched != null && !watched.confirmed();
      delays = watched != null && Shadows.listener.isJudged(watched);
      poolQuarantine = PoolQuarantine.of(pool);
      queue =
          poolQuarantine == null
              ? null
              : delays ? poolQuarantine.queueFor(key) : poolQuarantine.find(key);
      acquire = poolQuarantine == null || queue == null ? null : methodOf(poolQuarantine, method);
      if (poolQuarantine == null
          || queue == null
          || acquire == null
          || (!delays && queue.size() == 0)) {
        callDepth.refusal =
            !delays
                ? QuarantineRefusal.NOT_JUDGED
                : poolQuarantine == null
                    ? QuarantineRefusal.LOADED_EARLY
                    : queue == null ? QuarantineRefusal.KEY : QuarantineRefusal.CLOSED_MODULE;
        return PROCEED;
      }
      if (poolQuarantine.callerCreates == null) {
        if (!StackHeadroom.allowsReporting()) {
          // Nothing is held yet, and the stack is too full to be walked.
          callDepth.passedQuarantine = true;
          return PROCEED;
        }
        poolQuarantine.callerCreates = Shadows.listener.callerCreates();
      }
      counter = Hooks.enter(pool, type);
      outer = Hooks.goInside(counter);
    } catch (StackOverflowError beforeThePoolWasCalled) {
      throw beforeThePoolWasCalled;
    } catch (Throwable failure) {
      Ledger.fail(failure);
      return PROCEED;
    }
    boolean callerCreates = poolQuarantine.callerCreates;
    Object object = null;
    try {
      // Once it has stopped, as after a detach, a pool of fixed size still needs what is left here.
      object = delays ? null : queue.takeOldest();
      object = object != null ? object : choose(queue, acquire, key, callDepth, callerCreates);
      return object;
    } finally {
      // After null, the next acquire is this pool's only if its caller goes on to create one.
      callDepth.quarantineCounts = object != null || callerCreates ? queue.quarantineCounts : null;
      callDepth.held = queue.size();
      callDepth.passedQuarantine = true;
      count(counter, outer, object);
    }
  }

  /** How many of the pool's idle objects are set aside, for correcting its own counters. */
  public static int held(Object pool) {
    PoolQuarantine poolQuarantine = PoolQuarantine.of(pool);
    if (poolQuarantine == null) {
      return 0;
    }
    int held = 0;
    for (QuarantineQueue queue : poolQuarantine.queues()) {
      held += queue.size();
    }
    return held;
  }

  public static int held(Object pool, @Nullable Object key) {
    PoolQuarantine poolQuarantine = PoolQuarantine.of(pool);
    QuarantineQueue queue = poolQuarantine == null ? null : poolQuarantine.find(key);
    return queue == null ? 0 : queue.size();
  }

  /**
   * Gives everything back through {@code method}, because the pool is about to be cleared, or else
   * to release all that it takes to be in use.
   */
  public static void drain(Object pool, String method, boolean clears) throws Throwable {
    PoolQuarantine poolQuarantine = PoolQuarantine.of(pool);
    MethodHandle release =
        poolQuarantine == null || held(pool) == 0 ? null : methodOf(poolQuarantine, method);
    if (poolQuarantine == null || release == null) {
      return;
    }
    int site = Hooks.take();
    for (QuarantineQueue queue : poolQuarantine.queues()) {
      for (Object object = queue.takeOldest(); object != null; object = queue.takeOldest()) {
        call(release, object);
        queue.quarantineCounts.givenBack();
      }
      if (clears) {
        queue.quarantineCounts.cleared();
      }
    }
    Hooks.pass(site);
  }

  static boolean isYoung(ObjectLifecycle lifecycle) {
    return lifecycle.phase != ObjectLifecycle.Phase.IN_USE
        && lifecycle.poolCounters.acquiresSoFar() - lifecycle.releaseTime < DELAY;
  }

  /**
   * The ledger has just counted an acquire. Keeps {@code created} as it would be without a
   * quarantine.
   */
  static void acquired(
      PoolCounters poolCounters, Object object, ObjectLifecycle lifecycle, boolean firstSight) {
    PoolCallDepth callDepth = PoolCallDepth.current();
    boolean made =
        firstSight
            && (!poolCounters.pool.type.reportsCreates
                || callDepth.lastCreated == System.identityHashCode(object));
    lifecycle.quarantineCounts = callDepth.quarantineCounts;
    if (callDepth.quarantineCounts != null) {
      poolCounters.correctCreated(callDepth.quarantineCounts.acquired(made, callDepth.held));
    }
    if (!firstSight && !callDepth.passedQuarantine && poolCounters.pool.confirmed()) {
      QuarantineRefusal refusal =
          callDepth.refusal != null
              ? callDepth.refusal
              : Shadows.classes.quarantineRefusal(poolCounters.pool.type);
      Shadows.listener.notQuarantined(
          poolCounters, refusal != null ? refusal : QuarantineRefusal.OTHER_METHOD);
    }
    callDepth.refusal = null;
    callDepth.quarantineCounts = null;
    callDepth.passedQuarantine = false;
  }

  /** A pool that has no object left, and returns null or throws, gets its oldest object back. */
  private static @Nullable Object choose(
      QuarantineQueue queue,
      MethodHandle acquire,
      @Nullable Object key,
      PoolCallDepth callDepth,
      boolean callerCreates)
      throws Throwable {
    Object object = queue.takeDue();
    while (object == null) {
      try {
        callDepth.lastCreated = 0;
        callDepth.calledByQuarantine = true;
        object = call(acquire, key);
      } catch (Throwable exhausted) {
        queue.quarantineCounts.poolAnswered(false);
        object = queue.takeOldest();
        if (object == null) {
          throw exhausted;
        }
        return object;
      } finally {
        callDepth.calledByQuarantine = false;
      }
      ObjectLifecycle lifecycle = object == null ? null : Shadows.lifecycleOf(object);
      queue.quarantineCounts.poolAnswered(lifecycle != null);
      if (object == null) {
        return callerCreates ? queue.takeDue() : queue.takeOldest();
      }
      if (lifecycle != null && isYoung(lifecycle)) {
        queue.add(object, lifecycle);
        object = queue.takeDue();
      }
    }
    return object;
  }

  private static @Nullable Object call(MethodHandle method, @Nullable Object argument)
      throws Throwable {
    Hooks.pass(StrictAccess.uncountedSite());
    try {
      return (Object) method.invokeExact(argument);
    } finally {
      Hooks.pass(0);
    }
  }

  private static void count(@Nullable CallCounter counter, long outer, @Nullable Object object) {
    try {
      Hooks.acquired(counter, outer, object);
    } catch (Throwable failure) {
      Ledger.fail(failure);
    }
  }

  private static @Nullable MethodHandle methodOf(PoolQuarantine poolQuarantine, String method) {
    try {
      return poolQuarantine.closed ? null : poolQuarantine.method(method);
    } catch (ReflectiveOperationException | TypeNotPresentException unreachable) {
      poolQuarantine.closed = true;
      return null;
    }
  }
}
