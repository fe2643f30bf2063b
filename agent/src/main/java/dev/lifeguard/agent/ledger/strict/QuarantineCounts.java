package dev.lifeguard.agent.ledger.strict;

/**
 * Works out how many objects one {@link QuarantineQueue} may hold, and how many the pool would have
 * created without it. It refers to no object, so lifecycles and threads may refer to it without
 * keeping a pool alive.
 */
final class QuarantineCounts {
  private static final int MIN_CAPACITY = 4;
  private static final int MAX_CAPACITY = 64;

  /** About how many of the queue's objects are back in the pool. */
  private int returned;

  /** Objects that only the quarantine has needed so far. */
  private int spare;

  /** How many would be idle without a quarantine. Known only while some are spare. */
  private int idleWithout;

  /** The most objects that have been in use at once. */
  private int peakInUse;

  private int inUse;

  /**
   * How many objects may be set aside, and so how many more the pool may have to create. Those cost
   * time and memory, and a game may update or draw each object that it has ever created.
   */
  synchronized int capacity() {
    return Math.min(MAX_CAPACITY, MIN_CAPACITY + peakInUse / 4);
  }

  synchronized void released() {
    inUse--;
    returned++;
    idleWithout++;
  }

  /** An object that was set aside is in the pool again. */
  synchronized void givenBack() {
    returned++;
  }

  /** The pool has been asked, and has offered a used object or had none left. */
  synchronized void poolAnswered(boolean used) {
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
    peakInUse = Math.max(peakInUse, ++inUse);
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
