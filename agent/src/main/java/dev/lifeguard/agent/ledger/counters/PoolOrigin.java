package dev.lifeguard.agent.ledger.counters;

/**
 * The ledger's handle for a line that makes pools. The listener reads the stack, and returns a
 * subclass that says which line it is.
 */
public abstract class PoolOrigin {
  /** Whether a pool has been made here before. A race only costs one more admitted pool. */
  boolean used;
}
