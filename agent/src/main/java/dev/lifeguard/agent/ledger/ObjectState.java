package dev.lifeguard.agent.ledger;

import org.jspecify.annotations.Nullable;

/**
 * The state of one pooled object, in 48 bytes. It holds only numbers, because storing a reference
 * costs a collector's write barrier. The pool's own hand-over orders one thread's writes before the
 * next one's reads.
 */
public sealed class ObjectState extends WeakIdentityKey permits PaddedObjectState {
  /** The holder of an object that no pool has had yet. */
  static final int UNSEEN = 0;

  /** The holder of an object whose state is in a {@link MultiOwnerState}. */
  static final int MULTI_OWNER = Integer.MIN_VALUE;

  /** Equal to no holder, so that a fast path which expects it is never taken. */
  static final int NEVER = Integer.MAX_VALUE;

  /** The id of its account while in use, and that id negated while idle. */
  int holder;

  char acquiredAt;
  char releasedAt;

  /** The account's clock at the last acquire. */
  float stamp;

  /** A release after this is the latest that its acquire site has seen. NaN if not known. */
  float deadline;

  /** The strict level's record of the object's fields and last use; otherwise null. */
  int @Nullable [] shadowCells;

  ObjectState(Object object) {
    super(object);
  }

  boolean inUse() {
    return holder > 0;
  }

  boolean idle() {
    return holder < 0 && holder != MULTI_OWNER;
  }

  @Override
  void collected() {
    PooledClass.forget(this);
    if (holder == MULTI_OWNER) {
      MultiOwnerState.forget(this);
    }
    PoolCounters poolCounters = PoolCountersRegistry.find(Math.abs(holder));
    if (poolCounters != null && inUse()) {
      poolCounters.lost(acquiredAt, stamp);
    } else if (poolCounters != null) {
      poolCounters.idleObjectCollected();
    }
    // A state that has been promoted is in two tables for a while, and each calls this.
    holder = UNSEEN;
  }
}
