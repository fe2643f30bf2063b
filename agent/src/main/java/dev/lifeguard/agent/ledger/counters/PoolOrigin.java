package dev.lifeguard.agent.ledger.counters;

/** A place where pools are made. The listener, which reads the stack, adds what it knows of it. */
public abstract class PoolOrigin {
  /** Whether a pool has been made here before. A race only costs one more admitted pool. */
  boolean used;
}
