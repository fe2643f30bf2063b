package dev.lifeguard.agent.ledger.counters;

import static dev.lifeguard.agent.ledger.counters.PoolCountersRegistry.REGISTRY;

import dev.lifeguard.agent.ledger.objects.DroppedStateListener;
import dev.lifeguard.agent.ledger.objects.ObjectState;

/** Updates a pool's counters when one of its objects is collected, or its state is forgotten. */
public final class DroppedObjects implements DroppedStateListener {
  @Override
  public void collected(ObjectState state) {
    if (state.holder == ObjectState.MULTI_OWNER) {
      MultiOwnerState.forget(state);
    }
    PoolCounters holder = REGISTRY.find(Math.abs(state.holder));
    if (holder != null && state.inUse()) {
      holder.collectedInUse(state);
    } else if (holder != null) {
      holder.idleObjectCollected();
    }
  }

  /**
   * An object in use may be a leak. An idle one would count as created again if it came out of a
   * pool that has no method which creates; but a pool that has just had to make an object is empty,
   * and so has dropped it.
   */
  @Override
  public boolean isWorthKeeping(ObjectState state, int creator) {
    PoolCounters holder = REGISTRY.find(Math.abs(state.holder));
    if (holder == null || holder.pool.isGroup) {
      return false;
    }
    return state.inUse() || (!holder.pool.type.reportsCreates && holder.id != creator);
  }

  @Override
  public void forgotten(ObjectState state) {
    PoolCounters holder = REGISTRY.find(Math.abs(state.holder));
    if (holder != null && state.inUse()) {
      holder.forgotObjectInUse();
    } else if (holder != null) {
      holder.forgotIdleObjects = true;
      // Its collection, which is the sign of a discard in some pools, can no longer be seen.
      holder.idleObjectCollected();
    }
  }
}
