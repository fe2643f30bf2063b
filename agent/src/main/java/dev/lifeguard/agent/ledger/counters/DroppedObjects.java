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

  /** Only an object in use can be a leak, and the pools of a group are not checked for leaks. */
  @Override
  public boolean isWorthKeeping(ObjectState state) {
    PoolCounters holder = REGISTRY.find(state.holder);
    return holder != null && !holder.pool.isGroup;
  }

  @Override
  public void forgotten(ObjectState state) {
    PoolCounters holder = REGISTRY.find(Math.abs(state.holder));
    if (holder != null && state.inUse()) {
      holder.forgotObjectInUse();
    } else if (holder != null) {
      holder.forgotIdleObjects = true;
    }
  }
}
