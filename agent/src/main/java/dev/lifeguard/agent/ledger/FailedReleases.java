package dev.lifeguard.agent.ledger;

import jdk.internal.vm.annotation.DontInline;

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

  /** The object is the pool's own and was in use, so only its key can have been wrong. */
  private static void wrongKey(CallCounter counter, Object object) {
    PoolCounters poolCounters = counter.poolCounters;
    ObjectState state = counter.pooledClass.findOrAdd(object);
    synchronized (MultiOwnerState.LOCK) {
      MultiOwnerState multiOwner = MultiOwnerState.of(state);
      if (!multiOwner.takeCopy(poolCounters)) {
        return;
      }
      multiOwner.addLease(new MultiOwnerState.Lease(poolCounters, state.acquiredAt));
      multiOwner.alreadyReported = true;
    }
    counter.threadCount.take();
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
