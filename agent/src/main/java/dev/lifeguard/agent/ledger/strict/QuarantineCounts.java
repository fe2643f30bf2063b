package dev.lifeguard.agent.ledger.strict;

/**
 * The figures of one {@link QuarantineQueue}. It refers to no object, so lives and threads may
 * refer to it without keeping a pool alive.
 */
final class QuarantineCounts {
  /** About how many of the ring's objects are back in the pool. */
  private int returned;

  /** Objects that only the quarantine has needed so far. */
  private int spare;

  /** How many would be idle without a quarantine. Known only while some are spare. */
  private int idleWithout;

  synchronized void released() {
    returned++;
    idleWithout++;
  }

  /** The pool has been asked, and has offered a used object or had none left. */
  synchronized void drew(boolean used) {
    returned = used ? Math.max(0, returned - 1) : 0;
  }

  synchronized boolean anyReturned() {
    return returned > 0;
  }

  /**
   * Returns the change to the count of created objects, in which a spare one counts only once the
   * pool would have had to create it anyway.
   */
  synchronized int acquired(boolean created, int held) {
    idleWithout = created ? held - spare : idleWithout;
    boolean needed = idleWithout <= 0;
    idleWithout = needed ? 0 : idleWithout - 1;
    int change = created ? (needed ? 0 : -1) : (needed && spare > 0 ? 1 : 0);
    spare -= change;
    return change;
  }

  /** The pool is about to destroy every idle object. */
  synchronized void cleared() {
    returned = 0;
    spare = 0;
    idleWithout = 0;
  }
}
