package dev.lifeguard.agent.ledger;

import static dev.lifeguard.agent.ledger.counters.PoolCountersRegistry.REGISTRY;

import dev.lifeguard.agent.ledger.base.StackHeadroom;
import dev.lifeguard.agent.ledger.calls.CallCounter;
import dev.lifeguard.agent.ledger.calls.SlowPath;
import dev.lifeguard.agent.ledger.counters.Misuse;
import dev.lifeguard.agent.ledger.counters.MultiOwnerState;
import dev.lifeguard.agent.ledger.counters.PoolCounters;
import dev.lifeguard.agent.ledger.counters.WatchedPool;
import dev.lifeguard.agent.ledger.objects.ObjectState;
import dev.lifeguard.agent.ledger.objects.PooledClass;
import jdk.internal.vm.annotation.DontInline;
import org.jspecify.annotations.Nullable;

/** Corrects the ledger when a pool's release method throws, after the release has been counted. */
final class FailedReleases {
  private FailedReleases() {}

  @DontInline
  static void threw(CallCounter first, Object object, Throwable thrown) {
    CallCounter counter = first.of(object);
    if (counter != null
        && counter.pool.type.checksKey
        && counter.releases != counter.lastIrregularRelease
        && isThrownByPool(thrown, counter.pool)) {
      wrongKey(counter, object);
    }
  }

  /**
   * The stack overflowed inside the pool's release method, so the pool may or may not have the
   * object. It counts as in use until it is released again or handed out again, and neither is a
   * fault.
   */
  static void interrupted(@Nullable Object object) {
    ObjectState state = object == null ? null : PooledClass.of(object).find(object);
    PoolCounters holder = state == null || !state.idle() ? null : REGISTRY.find(-state.holder);
    if (state != null && holder != null) {
      StackHeadroom.requireForCounting();
      state.holder = holder.id;
      holder.correctReleases(state.releasedAt, -1);
      holder.inUseCounter.releaseUndone();
      synchronized (MultiOwnerState.LOCK) {
        MultiOwnerState.of(state).mayBeIdle = true;
      }
    }
  }

  /** The object is the pool's own and was in use, so only its key can have been wrong. */
  private static void wrongKey(CallCounter counter, Object object) {
    PoolCounters poolCounters = counter.poolCounters;
    ObjectState state = counter.pooledClass.find(object);
    if (state == null || !StackHeadroom.allowsReporting()) {
      return;
    }
    synchronized (MultiOwnerState.LOCK) {
      MultiOwnerState multiOwner = MultiOwnerState.of(state);
      if (!multiOwner.takeCopy(poolCounters)) {
        return;
      }
      multiOwner.addLease(new MultiOwnerState.Lease(poolCounters, state.acquiredAt));
      multiOwner.alreadyReported = true;
    }
    poolCounters.inUseCounter.releaseUndone();
    poolCounters.refused();
    SlowPath.report(Misuse.WRONG_KEY, poolCounters, counter.site(), state, state.acquiredAt, null);
  }

  /** The pool also passes on what the game's own factory throws. */
  private static boolean isThrownByPool(Throwable thrown, WatchedPool watched) {
    // Any other class of exception could override getStackTrace.
    Class<?> kind = thrown.getClass();
    Object pool = watched.get();
    if (pool == null
        || (kind != IllegalStateException.class && kind != NullPointerException.class)) {
      return false;
    }
    StackTraceElement[] frames = thrown.getStackTrace();
    for (Class<?> type = pool.getClass(); type != null; type = type.getSuperclass()) {
      if (frames.length > 0 && frames[0].getClassName().equals(type.getName())) {
        return true;
      }
    }
    return false;
  }
}
