package dev.lifeguard.agent.ledger.objects;

/**
 * Callbacks for an {@link ObjectState} that is dropped, so that the counters of the object's pool
 * can follow.
 */
public interface DroppedStateListener {
  /** The object was collected. */
  void collected(ObjectState state);

  /**
   * Whether a recent state is worth keeping for good. {@code creator} is the id of the pool that
   * has just made an object, or 0.
   */
  boolean isWorthKeeping(ObjectState state, int creator);

  /** The object lives on, but its state was dropped to save memory. */
  void forgotten(ObjectState state);
}
