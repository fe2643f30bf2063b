package dev.lifeguard.agent.ledger;

import dev.lifeguard.agent.ledger.calls.CallCounterTable;
import dev.lifeguard.agent.ledger.calls.ThreadState;
import dev.lifeguard.agent.ledger.counters.MultiOwnerState;
import dev.lifeguard.agent.ledger.counters.PoolType;
import dev.lifeguard.agent.ledger.counters.WatchedPool;
import dev.lifeguard.agent.ledger.objects.ObjectState;
import dev.lifeguard.agent.ledger.objects.PooledClass;
import dev.lifeguard.agent.ledger.threads.WatchedThread;
import org.jspecify.annotations.Nullable;

/** The few operations that the strict level needs from the standard ledger. */
public final class StrictAccess {

  private StrictAccess() {}

  /** A call with this site id is the quarantine's own, and is not counted. */
  public static int uncountedSite() {
    return CallCounterTable.uncountedSite;
  }

  public static void leaveUncounted(int site) {
    CallCounterTable.uncountedSite = site;
  }

  /** Whether a release has just left the object with no owner. */
  public static boolean isGivenBack(Object object) {
    ObjectState state = PooledClass.of(object).find(object);
    if (state == null || (ThreadState.current().inside & WatchedThread.RECLAIMING) != 0) {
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

  public static boolean isInUse(Object object) {
    ObjectState state = PooledClass.of(object).find(object);
    return state != null && state.inUse();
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
