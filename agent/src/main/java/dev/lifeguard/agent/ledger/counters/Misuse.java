package dev.lifeguard.agent.ledger.counters;

/** A call that the ledger can see is wrong as it happens. */
public enum Misuse {
  DOUBLE_RELEASE,
  /** A double release on which the pool throws. */
  REFUSED_DOUBLE_RELEASE,
  DOUBLE_ACQUIRE,
  /** Released to another pool than it came from. */
  WRONG_POOL,
  /** Released to another pool, which throws. */
  REFUSED_WRONG_POOL,
  /** Released to a keyed pool under another key than it was acquired with. */
  WRONG_KEY,
  /** Released to a facade that had no pool for it. */
  IGNORED_RELEASE,
  /** The pool gave up waiting for the object and took it back. */
  RECLAIMED
}
