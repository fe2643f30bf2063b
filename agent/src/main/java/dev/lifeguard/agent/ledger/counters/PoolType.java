package dev.lifeguard.agent.ledger.counters;

import static dev.lifeguard.agent.ledger.counters.LedgerStatus.STATUS;
import static dev.lifeguard.agent.ledger.counters.PoolCountersRegistry.REGISTRY;

import dev.lifeguard.agent.ledger.base.HeapBudget;
import dev.lifeguard.agent.ledger.base.StackHeadroom;
import dev.lifeguard.agent.ledger.base.WeakIdentityTable;
import dev.lifeguard.agent.ledger.objects.PooledClass;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/**
 * One described kind of pool, with the traits that the ledger needs and the table of its instances.
 * Woven code names it by its id.
 */
public final class PoolType {
  /** Added to the id by a method that locks, so that its pool is taken to be thread-safe. */
  public static final int LOCKS = 1 << 14;

  /** Added to the id if the pool may take objects away from their owners. */
  public static final int RECLAIMS = 1 << 13;

  /** Added to the id by a method that destroys only broken objects, never surplus ones. */
  public static final int INVALIDATES = 1 << 12;

  /** Added to the id by a release that throws if the object is not in use in this pool. */
  public static final int REFUSES_MISUSE = 1 << 15;

  /** Added to the id of a pool whose own library's calls are not counted. */
  public static final int IGNORES_OWN_CALLS = 1 << 16;

  public static final int LIMIT = INVALIDATES;

  /** Whether any code outside its library uses a pool that ignores its library's calls. */
  public static boolean hasOutsideCallers;

  public static volatile PoolType[] all = {};

  public final int id;
  public boolean threadSafe;
  public boolean perThread;
  public boolean resource;
  public boolean disposable;
  public boolean referenceCounted;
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

  public final WeakIdentityTable<WatchedPool> pools = new WeakIdentityTable<>(false);
  final WeakIdentityTable<PoolClass> classes = new WeakIdentityTable<>(false);

  private final List<WatchedPool> groups = new CopyOnWriteArrayList<>();

  private PoolType(int id) {
    this.id = id;
  }

  /** The catalog numbers the types, from 0. */
  public static synchronized PoolType define(int id) {
    PoolType[] grown = Arrays.copyOf(all, Math.max(all.length, id + 1));
    PoolType type = new PoolType(id);
    grown[type.id] = type;
    all = grown;
    return type;
  }

  public static PoolType of(int wovenId) {
    return all[wovenId & (LIMIT - 1)];
  }

  public static void forgetPools() {
    for (PoolType type : all) {
      type.pools.clear();
      type.classes.clear();
      type.groups.clear();
    }
  }

  /** The record of a pool that is being used: its own, or that of its group. */
  public WatchedPool watch(Object pool) {
    WatchedPool watched = pools.find(pool);
    if (watched != null) {
      return watched;
    }
    PoolClass poolClass = PoolClass.of(this, pool);
    // Once there is a group, an unknown pool may be a member, and must stay one.
    WatchedPool group = pool instanceof Class ? null : poolClass.group;
    return group != null ? group : admit(poolClass, pool);
  }

  /** A pool's constructor is returning. */
  public void made(Object pool) {
    PoolClass poolClass = PoolClass.of(this, pool);
    WatchedPool group = poolClass.group;
    // This runs once for each constructor in a chain.
    if ((group == null || !group.isNewestMember(pool)) && pools.find(pool) == null) {
      admit(poolClass, pool);
    }
  }

  /** The counters of a group that has handed out objects of this class and forgotten them. */
  public @Nullable PoolCounters holderOfForgotten(Object object) {
    for (WatchedPool group : groups) {
      PoolCounters poolCounters = group.countersIfAny(PooledClass.of(object));
      if (poolCounters != null && poolCounters.hasForgottenInUse()) {
        return poolCounters;
      }
    }
    return null;
  }

  /** Only a pool's own record can tell how many objects a release of all takes back. */
  private boolean admits(PoolClass poolClass) {
    if (!poolClass.isNumerous()) {
      return true;
    }
    return REGISTRY.size() < HeapBudget.POOLS
        && (releasesAll ? pools.size() < HeapBudget.POOLS : poolClass.admitsAnother());
  }

  private WatchedPool admit(PoolClass poolClass, Object pool) {
    if (!(pool instanceof Class) && !admits(poolClass)) {
      WatchedPool group = groupOf(poolClass, pool);
      group.addMember(pool);
      return group;
    }
    StackHeadroom.requireForCounting();
    PoolOrigin origin = STATUS.listener.originOf(this, pool, true);
    if (origin == null || origin.used) {
      poolClass.admitted();
    } else {
      origin.used = true;
    }
    return pools.add(pool, new WatchedPool(this, pool, poolClass.sizeReader, origin));
  }

  private WatchedPool groupOf(PoolClass poolClass, Object pool) {
    synchronized (poolClass) {
      WatchedPool group = poolClass.group;
      if (group == null) {
        StackHeadroom.requireForCounting();
        group =
            WatchedPool.group(
                this, poolClass.sizeReader, STATUS.listener.originOf(this, pool, false));
        pools.add(group.groupKey(), group);
        groups.add(group);
        poolClass.group = group;
      }
      return group;
    }
  }

  /**
   * Whether a released object waits in a pool that the game knows, unlike a disposable or a buffer.
   */
  public boolean hasIdleObjects() {
    return !disposable && !referenceCounted;
  }
}
