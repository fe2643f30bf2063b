package dev.lifeguard.agent.judge.leak;

import dev.lifeguard.agent.ledger.counters.PoolCounters;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntSupplier;

/**
 * Decides when the game's own thread searches the heap.
 *
 * <p>A test or a small simulation can be over in milliseconds, before the agent's thread gets a
 * turn, and at exit a dropped object looks like one that was held to the end. So in a small program
 * a pool is checked whenever its acquires have grown by a quarter since the last search, which in a
 * game at normal speed stops happening after about a second. Budgets are counted in objects, so the
 * verdict does not depend on the machine's speed.
 */
final class Checkpoints {
  /** The first search that needs more than this is the last one. */
  static final int MAX_OBJECTS = 16_000;

  private static final int MAX_OBJECTS_IN_ALL = 1_000_000;
  private static final int MAX_CHECKPOINTS = 500;

  /** A program with more classes is no small one, and is spared even the first search. */
  private static final int MAX_CLASSES = 500;

  private static final class Schedule {
    long next = 2;
    long peak;

    /** Whether the peak had stopped rising, so that a new one may replace a lost object. */
    boolean steady;

    void postpone(long acquires) {
      next = acquires + acquires / 4 + 1;
    }
  }

  private final Map<PoolCounters, Schedule> schedules = new ConcurrentHashMap<>();
  private final IntSupplier loadedClasses;
  private volatile boolean over;

  private int checkpointsLeft = MAX_CHECKPOINTS;
  private long objectsLeft = MAX_OBJECTS_IN_ALL;

  Checkpoints(IntSupplier loadedClasses) {
    this.loadedClasses = loadedClasses;
  }

  /** Called without the detector's lock, on the game's thread. */
  boolean isDue(PoolCounters pool) {
    if (over || pool.acquiresSoFar() < 2) {
      return false;
    }
    Schedule schedule = schedules.get(pool);
    if (schedule == null) {
      return pool.inUse() > 1;
    }
    return (pool.acquiresSoFar() >= schedule.next && pool.inUse() > 1)
        || (schedule.steady && pool.peakInUse() > schedule.peak);
  }

  /** Notes a checkpoint. Returns whether it may search, or only take a snapshot of the stack. */
  boolean reached(PoolCounters pool) {
    Schedule schedule = schedules.get(pool);
    if (schedule == null) {
      schedule = new Schedule();
      schedules.put(pool, schedule);
    }

    schedule.steady = pool.peakInUse() == schedule.peak;
    schedule.peak = pool.peakInUse();
    if (pool.acquiresSoFar() >= schedule.next) {
      schedule.postpone(pool.acquiresSoFar());
    }
    if (--checkpointsLeft == 0) {
      end();
    }
    return !over && objectsLeft > 0 && loadedClasses.getAsInt() <= MAX_CLASSES;
  }

  /** Charges a search on the game's thread to the budget. */
  void searched(long objects, boolean gaveUp) {
    objectsLeft = gaveUp ? 0 : objectsLeft - objects;
  }

  /** The agent's thread has searched the heap, which postpones each pool's next checkpoint. */
  void searchedInBackground() {
    schedules.forEach((pool, schedule) -> schedule.postpone(pool.acquiresSoFar()));
  }

  void end() {
    over = true;
    schedules.clear();
  }
}
