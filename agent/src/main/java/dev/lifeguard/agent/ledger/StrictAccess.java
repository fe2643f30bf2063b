package dev.lifeguard.agent.ledger;

import org.jspecify.annotations.Nullable;

/** What the strict level asks of the ledger. */
public final class StrictAccess {
  /** A call that brings this site is the quarantine's own, and is not counted. */
  public static int uncountedSite = -1;

  private StrictAccess() {}

  /** Whether a release has just left the object with no owner. */
  public static boolean isGivenBack(Object object) {
    ObjectState state = PooledClass.of(object).find(object);
    if (state == null || (ThreadState.current().inside & ThreadState.RECLAIMING) != 0) {
      return false;
    }
    if (state.holder != ObjectState.MULTI_OWNER) {
      return state.idle();
    }
    synchronized (MultiOwnerState.LOCK) {
      return state.holder == ObjectState.MULTI_OWNER
          ? MultiOwnerState.of(state).leases.isEmpty()
          : state.idle();
    }
  }

  /** Keeps the strict level's cells with the object's state, which outlives the object. */
  public static void linkCells(Object object, int[] cells) {
    ObjectState state = PooledClass.of(object).find(object);
    if (state != null) {
      state.shadowCells = cells;
    }
  }

  public static int @Nullable [] cellsOf(ObjectState state) {
    return state.shadowCells;
  }

  public static WatchedPool poolOf(int type, Object pool) {
    return PoolType.of(type).watch(pool);
  }
}
