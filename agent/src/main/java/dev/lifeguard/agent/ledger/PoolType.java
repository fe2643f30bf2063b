package dev.lifeguard.agent.ledger;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** What the ledger needs of a pool's description. Woven code names it by its id. */
public final class PoolType {
  /** Added to the id by a method that locks, so that its pool is taken to be thread-safe. */
  public static final int LOCKS = 1 << 14;

  /** Added to the id if the pool may take objects away from their owners. */
  public static final int RECLAIMS = 1 << 13;

  /** Added to the id by a method that destroys only broken objects, never surplus ones. */
  public static final int INVALIDATES = 1 << 12;

  /** Added to the id by a release that throws if the object is not in use in this pool. */
  public static final int REFUSES_MISUSE = 1 << 15;

  public static final int LIMIT = INVALIDATES;

  private static volatile PoolType[] all = {};

  public final int id;
  public boolean threadSafe;
  public boolean perThread;
  public boolean keyed;
  public boolean checksKey;
  public volatile boolean hasUndescribedRelease;
  public boolean ignoresRepeats;
  public boolean exhaustible;
  public boolean discovered;
  public boolean releasesAll;
  public boolean releasesByFlag;

  /** Its acquire looks for an object whose flag is off. Only the strict level finds that out. */
  public boolean searchesByFlag;

  public boolean idleFlagValue;
  public boolean reportsCreates;
  public boolean reportsDestroys;
  public @Nullable String idleField;
  public @Nullable String maxField;

  final WeakIdentityTable<WatchedPool> pools = new WeakIdentityTable<>(false);
  final WeakIdentityTable<PoolSizeReader> sizeReaders = new WeakIdentityTable<>(false);

  private PoolType(int id) {
    this.id = id;
  }

  public static synchronized PoolType next() {
    PoolType[] grown = Arrays.copyOf(all, all.length + 1);
    PoolType type = new PoolType(all.length);
    grown[type.id] = type;
    all = grown;
    return type;
  }

  static PoolType of(int wovenId) {
    return all[wovenId & (LIMIT - 1)];
  }

  static void forgetPools() {
    for (PoolType type : all) {
      type.pools.clear();
    }
  }

  WatchedPool watch(Object pool) {
    WatchedPool watched = pools.find(pool);
    if (watched == null) {
      watched = new WatchedPool(this, pool);
      watched.origin = Ledger.listener.originOf(this, pool);
      watched = pools.add(pool, watched);
    }
    return watched;
  }
}
