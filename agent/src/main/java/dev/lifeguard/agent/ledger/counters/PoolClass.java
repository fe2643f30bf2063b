package dev.lifeguard.agent.ledger.counters;

import dev.lifeguard.agent.ledger.base.StackHeadroom;
import dev.lifeguard.agent.ledger.base.WeakIdentityKey;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * One Java class of pools, with the limit on how many of its instances are watched one by one.
 *
 * <p>The records of a pool take about 1 kB, and each collection copies them until the pool is known
 * to be gone. So the instances that a game makes faster than the limit share one {@link #group}.
 */
public final class PoolClass extends WeakIdentityKey {
  private static final int BURST = 4096;

  /** So many are admitted even when another class has used up the memory for pools. */
  private static final int ALWAYS_ADMITTED = 256;

  private static final long INTERVAL_NANOS = TimeUnit.SECONDS.toNanos(1) / 200;

  public final PoolSizeReader sizeReader;

  /** Stands for all instances that are not watched one by one. Null until there is one. */
  volatile @Nullable WatchedPool group;

  /**
   * The earliest time at which another instance may be admitted; in the past after a quiet time.
   */
  private long nextAdmission = System.nanoTime() - BURST * INTERVAL_NANOS;

  private volatile int admitted;

  private PoolClass(PoolType type, Class<?> poolClass, Object pool) {
    super(poolClass);
    sizeReader = new PoolSizeReader(type, poolClass, pool);
  }

  public static PoolClass of(PoolType type, Object pool) {
    Class<?> poolClass = pool instanceof Class<?> staticPool ? staticPool : pool.getClass();
    PoolClass known = type.classes.find(poolClass);
    if (known != null) {
      return known;
    }
    // Reflection loads the types of the pool's fields.
    StackHeadroom.requireForReporting();
    return type.classes.add(poolClass, new PoolClass(type, poolClass, pool));
  }

  boolean admitsAnother() {
    return System.nanoTime() - nextAdmission >= 0;
  }

  boolean isNumerous() {
    return admitted >= ALWAYS_ADMITTED;
  }

  synchronized void admitted() {
    admitted = Math.min(ALWAYS_ADMITTED, admitted + 1);
    long fullBurst = System.nanoTime() - BURST * INTERVAL_NANOS;
    nextAdmission = (nextAdmission - fullBurst < 0 ? fullBurst : nextAdmission) + INTERVAL_NANOS;
  }
}
