package dev.lifeguard.agent.judge.leak;

import dev.lifeguard.agent.ledger.PoolCounters;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.IntSupplier;

/**
 * Decides when the game's own thread searches the heap.
 *
 * <p>A test or a small simulation can be over in milliseconds, before the agent's thread gets a
 * turn, and at exit a dropped object looks like one that was held to the end. So during the first
 * seconds of a small program, a pool is checked each time that its acquires have grown by a
 * quarter. Budgets are counted in objects, so the verdict does not depend on the machine's speed.
 */
final class EarlyCheckpoints {
  /** The first search that needs more than this is the last one. */
  static final int MAX_OBJECTS = 16_000;

  private static final long WINDOW_NANOS = TimeUnit.SECONDS.toNanos(2);
  private static final int MAX_OBJECTS_IN_ALL = 1_000_000;
  private static final int MAX_CHECKPOINTS = 500;

  /** A program with more classes is no small one, and is spared even the first search. */
  private static final int MAX_CLASSES = 500;

  private static final class Schedule {
    long next = 2;
    long peak;

    /** Whether the peak had stopped rising, so that a new one may replace a lost object. */
    boolean steady;
  }

  private final Map<PoolCounters, Schedule> schedules = new ConcurrentHashMap<>();
  private final IntSupplier loadedClasses;
  private volatile boolean over;
  private long windowStartNanos;
  private int checkpointsLeft = MAX_CHECKPOINTS;
  private long objectsLeft = MAX_OBJECTS_IN_ALL;

  EarlyCheckpoints(IntSupplier loadedClasses) {
    this.loadedClasses = loadedClasses;
  }

  /** Called without the detector's lock, on the game's thread. */
  boolean isDue(PoolCounters pool) {
    if (over || pool.acquiresSoFar() < 2) {
      return false;
    }
    if (windowStartNanos == 0) {
      windowStartNanos = System.nanoTime();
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
    long acquires = pool.acquiresSoFar();
    schedule.steady = pool.peakInUse() == schedule.peak;
    schedule.peak = pool.peakInUse();
    schedule.next = acquires >= schedule.next ? acquires + acquires / 4 + 1 : schedule.next;
    checkpointsLeft--;
    endIfOver();
    return !over && objectsLeft > 0 && loadedClasses.getAsInt() <= MAX_CLASSES;
  }

  /** Charges a search to the budget. Its time does not count towards the game's first seconds. */
  void searched(long objects, boolean gaveUp, long nanos) {
    windowStartNanos += nanos;
    objectsLeft = gaveUp ? 0 : objectsLeft - objects;
  }

  private void endIfOver() {
    if (checkpointsLeft <= 0
        || (windowStartNanos != 0 && System.nanoTime() - windowStartNanos > WINDOW_NANOS)) {
      end();
    }
  }

  void end() {
    over = true;
    schedules.clear();
  }
}
