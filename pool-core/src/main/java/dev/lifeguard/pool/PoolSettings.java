package dev.lifeguard.pool;

import java.util.Objects;
import java.util.concurrent.TimeUnit;

/** How a pool caps and sweeps its idle objects. Immutable: each method returns a changed copy. */
public final class PoolSettings {
  private static final long START_NANOS = System.nanoTime();
  private static final PoolSettings DEFAULTS =
      new PoolSettings(
          0,
          Integer.MAX_VALUE,
          500,
          128,
          TimeUnit.MINUTES.toMillis(10),
          () -> TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - START_NANOS),
          false);

  final int minIdle;
  final int maxIdle;
  final int sweepEvery;
  final int sweepBatch;
  final long idleMillis;
  final Clock clock;
  final boolean exact;

  private PoolSettings(
      int minIdle,
      int maxIdle,
      int sweepEvery,
      int sweepBatch,
      long idleMillis,
      Clock clock,
      boolean exact) {
    if (minIdle > maxIdle) {
      throw new IllegalArgumentException("minIdle " + minIdle + " is above maxIdle " + maxIdle);
    }
    this.minIdle = minIdle;
    this.maxIdle = maxIdle;
    this.sweepEvery = sweepEvery;
    this.sweepBatch = sweepBatch;
    this.idleMillis = idleMillis;
    this.clock = Objects.requireNonNull(clock, "clock");
    this.exact = exact;
  }

  /**
   * No cap. Every 500th acquire destroys up to 128 objects that have been idle for over 10 minutes,
   * by the system's monotonic time as a {@linkplain #coarseClock coarse clock}.
   */
  public static PoolSettings defaults() {
    return DEFAULTS;
  }

  /** Keeps at most this many idle objects of each type. One more is destroyed on its release. */
  public PoolSettings maxIdle(int objects) {
    requireAtLeast(0, objects, "maxIdle");
    return new PoolSettings(minIdle, objects, sweepEvery, sweepBatch, idleMillis, clock, exact);
  }

  /** Sweeps leave at least this many idle objects of each type. Only prewarming creates them. */
  public PoolSettings minIdle(int objects) {
    requireAtLeast(0, objects, "minIdle");
    return new PoolSettings(objects, maxIdle, sweepEvery, sweepBatch, idleMillis, clock, exact);
  }

  /** Sweeps once in this many acquires. */
  public PoolSettings sweepEvery(int acquires) {
    requireAtLeast(1, acquires, "sweepEvery");
    return new PoolSettings(minIdle, maxIdle, acquires, sweepBatch, idleMillis, clock, exact);
  }

  /** The most that an acquire's sweep destroys. With 0, only a requested sweep destroys any. */
  public PoolSettings sweepBatch(int objects) {
    requireAtLeast(0, objects, "sweepBatch");
    return new PoolSettings(minIdle, maxIdle, sweepEvery, objects, idleMillis, clock, exact);
  }

  /** Sweeps destroy objects that have been idle for longer than this. */
  public PoolSettings idleLimit(long time, TimeUnit unit) {
    requireAtLeast(0, time, "idleLimit");
    return new PoolSettings(
        minIdle, maxIdle, sweepEvery, sweepBatch, unit.toMillis(time), clock, exact);
  }

  /** A clock that is cheap to read, such as the game's own. Each release reads it. */
  public PoolSettings clock(Clock cheap) {
    return new PoolSettings(minIdle, maxIdle, sweepEvery, sweepBatch, idleMillis, cheap, true);
  }

  /**
   * A clock that only sweeps read. Idleness then counts from the first sweep after the release, so
   * an object may be destroyed late, but never early.
   */
  public PoolSettings coarseClock(Clock costly) {
    return new PoolSettings(minIdle, maxIdle, sweepEvery, sweepBatch, idleMillis, costly, false);
  }

  void requireRoomFor(int prewarmed) {
    requireAtLeast(0, prewarmed, "the prewarm count");
    if (prewarmed > maxIdle) {
      throw new IllegalArgumentException(
          "Cannot prewarm " + prewarmed + " objects in a pool whose maxIdle is " + maxIdle);
    }
  }

  static void requireAtLeast(int least, long value, String name) {
    if (value < least) {
      throw new IllegalArgumentException(name + " must be at least " + least + ", not " + value);
    }
  }
}
