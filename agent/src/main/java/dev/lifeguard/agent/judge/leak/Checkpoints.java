package dev.lifeguard.agent.judge.leak;

import dev.lifeguard.agent.ledger.counters.PoolCounters;
import dev.lifeguard.agent.performance.FrameCount;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Decides when the game's own thread searches the heap.
 *
 * <p>A test or a simulation can be over in milliseconds, before the agent's thread gets a turn, and
 * at exit a dropped object looks like one that was held to the end. So a pool is checked whenever
 * its acquires have grown by some factor since the last search, which at a game's normal speed soon
 * stops happening. Budgets are counted in objects, so no verdict depends on the machine's speed.
 */
final class Checkpoints {
  /** A program is small up to these sizes. A search then takes about a millisecond. */
  private static final int SMALL_HEAP_OBJECTS = 16_000;

  private static final int SMALL_PROGRAM_CLASSES = 500;

  /** A larger program is checked less often, and only up to this size. */
  private static final int MAX_OBJECTS = 150_000;

  /**
   * A pool that has only been filled is checked late, since games fill their pools as they load.
   */
  private static final int LARGE_MIN_FILL = 500;

  private static final int LARGE_MIN_RELEASES = 24;
  private static final int LARGE_MIN_IN_USE = 4;
  private static final int LARGE_FACTOR = 3;

  private static final int FIRST_FRAME_CHECKED = 100;
  private static final int LAST_FRAME_CHECKED = 20_000;

  /** Once half of this is spent, a small program too is checked less often. */
  private static final int MAX_OBJECTS_IN_ALL = 6_000_000;

  private static final int MAX_CHECKPOINTS = 2_000;

  private static final class Schedule {
    long acquiresAtLastSearch;
    long peak;

    /** Whether the peak had stopped rising, so that a new one may replace a lost object. */
    boolean steady;
  }

  private final Map<PoolCounters, Schedule> schedules = new ConcurrentHashMap<>();
  private final IntSupplier loadedClasses;
  private final FrameCount frames;
  private volatile boolean over;
  private volatile boolean heapIsLarge;
  private volatile long nextFrame = FIRST_FRAME_CHECKED;
  private int checkpointsLeft = MAX_CHECKPOINTS;
  private volatile long objectsLeft = MAX_OBJECTS_IN_ALL;

  Checkpoints(IntSupplier loadedClasses, FrameCount frames) {
    this.loadedClasses = loadedClasses;
    this.frames = frames;
  }

  /** Called without the detector's lock, on the game's thread. */
  boolean isDue(PoolCounters pool) {
    long acquires = pool.acquiresSoFar();
    // A game that is loading is kept waiting only by a pool that may be leaking already.
    boolean loading = frames.awaitsFirstFrame();
    if (over || acquires < 2 || (loading && pool.pool.type.resource)) {
      return false;
    }
    Schedule schedule = schedules.get(pool);
    long last = schedule == null ? 0 : schedule.acquiresAtLastSearch;
    boolean due;
    if (isSmall() && !loading && objectsLeft > MAX_OBJECTS_IN_ALL / 2) {
      boolean newPeak = schedule != null && schedule.steady && pool.peakInUse() > schedule.peak;
      boolean onlyFilled = pool.inUse() >= acquires;
      due = acquires > last + (onlyFilled ? last : last / 4) || newPeak;
    } else {
      boolean mayHavePile =
          pool.inUse() >= LARGE_MIN_IN_USE && acquires - pool.inUse() >= LARGE_MIN_RELEASES;
      due = acquires >= last * LARGE_FACTOR && (mayHavePile || acquires >= LARGE_MIN_FILL);
    }
    // The object that is being acquired cannot have been lost yet.
    return due && pool.inUse() > 1 && !isPaced();
  }

  /**
   * A simulation can play a whole level between two acquires, so it is also checked as its frames
   * add up.
   */
  boolean isDueAtFrameEnd() {
    long drawn = frames.frames();
    if (over || drawn < nextFrame || drawn > LAST_FRAME_CHECKED || isPaced()) {
      return false;
    }
    nextFrame = drawn + drawn / 4;
    return true;
  }

  /** The most objects that the search at a checkpoint may visit. */
  int limit() {
    return isSmall() ? SMALL_HEAP_OBJECTS : MAX_OBJECTS;
  }

  /** Charges the search at a checkpoint to the budget. */
  void searched(@Nullable PoolCounters pool, long objects, boolean gaveUp) {
    if (pool != null) {
      Schedule schedule = scheduleOf(pool);
      schedule.acquiresAtLastSearch = pool.acquiresSoFar();
      schedule.steady = pool.peakInUse() == schedule.peak;
      schedule.peak = pool.peakInUse();
    }
    long left = objectsLeft - objects;
    objectsLeft = left;
    if (--checkpointsLeft <= 0 || left <= 0 || (gaveUp && !isSmall())) {
      end();
    }
    heapIsLarge |= gaveUp;
  }

  /** Postpones the pool's next checkpoint, since a search has covered this many acquires. */
  void postpone(PoolCounters pool, long acquires) {
    if (!over && (schedules.size() < MAX_CHECKPOINTS || schedules.containsKey(pool))) {
      scheduleOf(pool).acquiresAtLastSearch = acquires;
    }
  }

  void end() {
    over = true;
    schedules.clear();
  }

  /** Such a game is being played, and must not be paused. */
  private boolean isPaced() {
    return frames.frames() > 0 && !frames.isUnpaced();
  }

  private boolean isSmall() {
    return !heapIsLarge && loadedClasses.getAsInt() <= SMALL_PROGRAM_CLASSES;
  }

  private Schedule scheduleOf(PoolCounters pool) {
    Schedule schedule = schedules.get(pool);
    if (schedule == null) {
      schedule = new Schedule();
      schedules.put(pool, schedule);
    }
    return schedule;
  }
}
