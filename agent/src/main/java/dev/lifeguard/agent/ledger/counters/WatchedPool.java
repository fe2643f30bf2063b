package dev.lifeguard.agent.ledger.counters;

import static dev.lifeguard.agent.ledger.counters.LedgerStatus.STATUS;
import static dev.lifeguard.agent.ledger.counters.PoolCountersRegistry.REGISTRY;

import dev.lifeguard.agent.ledger.base.StackHeadroom;
import dev.lifeguard.agent.ledger.base.WeakIdentityKey;
import dev.lifeguard.agent.ledger.objects.InUseList;
import dev.lifeguard.agent.ledger.objects.PooledClass;
import dev.lifeguard.agent.ledger.threads.ThreadHandoffs;
import dev.lifeguard.agent.ledger.threads.WatchedThread;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * The record of one of the game's pools: a pool object, the class of a static pool, or a group of
 * short-lived pools.
 */
public final class WatchedPool extends WeakIdentityKey {
  /**
   * A discovered class that takes this many objects that it never handed out, unconfirmed, is a
   * queue.
   */
  private static final int MAX_FOREIGN_RELEASES = 200_000;

  private static final AtomicInteger IDS = new AtomicInteger();

  public final PoolType type;

  /** Where it was made, or null if there was too little stack to find out. */
  public final @Nullable PoolOrigin origin;

  /** Whether it stands for many pools of one class; see {@link PoolClass}. */
  public final boolean isGroup;

  /** Two threads were inside at once, which explains whatever else goes wrong in it. */
  public volatile boolean raced;

  /** It took back objects in a container that cannot be read without running the game's code. */
  public volatile boolean unreadable;

  /** It handed out an object that came back through a method that its description leaves out. */
  public volatile boolean missedRelease;

  /** All its objects were released by one call that has no site, as one by reflection has none. */
  public volatile boolean releasedAll;

  /** It has had objects with a reference count, which are counted and checked as such. */
  public volatile boolean hasCountedObjects;

  public final int id = IDS.incrementAndGet();
  public final PoolSizeReader sizeReader;
  private final ThreadHandoffs handoffs = new ThreadHandoffs(id, new HandoffReports(this));
  final List<PoolCounters> allCounters = new ArrayList<>(1);
  public final InUseList inUseList = new InUseList();

  /** Whether a release must read the pool's size to learn of a discard. */
  public final boolean infersDiscards;

  private volatile boolean confirmed;
  private boolean sawReuse;
  private long returns;
  private long foreignReleases;

  /** A group refers to this in place of a pool, and keeps it alive. */
  private final @Nullable Object groupKey;

  private final AtomicLong members = new AtomicLong();
  private @Nullable WeakReference<Object> newestMember;

  WatchedPool(PoolType type, Object pool, PoolSizeReader sizeReader, @Nullable PoolOrigin origin) {
    this(type, pool, sizeReader, origin, false);
  }

  private WatchedPool(
      PoolType type,
      Object key,
      PoolSizeReader sizeReader,
      @Nullable PoolOrigin origin,
      boolean isGroup) {
    super(key);
    this.type = type;
    this.sizeReader = sizeReader;
    this.origin = origin;
    this.isGroup = isGroup;
    groupKey = isGroup ? key : null;
    confirmed = !type.discovered;
    infersDiscards =
        !type.reportsDestroys
            && sizeReader.knowsMax()
            && (isGroup || sizeReader.max(key) != Integer.MAX_VALUE);
  }

  static WatchedPool group(PoolType type, PoolSizeReader sizeReader, @Nullable PoolOrigin origin) {
    return new WatchedPool(type, new Object(), sizeReader, origin, true);
  }

  Object groupKey() {
    return Objects.requireNonNull(groupKey);
  }

  /** How many pool objects it stands for. */
  public long instances() {
    return isGroup ? members.get() : 1;
  }

  void addMember(Object pool) {
    newestMember = new WeakReference<>(pool);
    members.incrementAndGet();
  }

  /** A short-lived pool is mostly used right after it is made, which this makes quick. */
  public boolean isNewestMember(Object pool) {
    WeakReference<Object> newest = newestMember;
    return newest != null && newest.refersTo(pool);
  }

  /** Whether one pool can have been counted under both records. */
  public boolean mayBe(WatchedPool other) {
    return type == other.type && (isGroup || other.isGroup);
  }

  /** False while a discovered class may still turn out to be no pool. */
  public boolean confirmed() {
    return confirmed;
  }

  /** Whether an object can come back to it without the ledger being told. */
  public boolean hasUnseenReleases() {
    return type.releasesByFlag
        || type.hasUndescribedRelease
        || unreadable
        || (isGroup && type.releasesAll);
  }

  /**
   * A call starts. The counter is opened for as long as its calls need no check of their thread.
   */
  public void enter(
      WatchedThread thread, int wovenId, int site, ThreadHandoffs.@Nullable Counter counter) {
    if (!isGroup && !type.threadSafe && !type.perThread && (wovenId & PoolType.LOCKS) == 0) {
      handoffs.enter(thread, site, counter);
    } else if (counter != null) {
      counter.open();
    }
  }

  public void checkForOverlap(WatchedThread thread, int site) {
    handoffs.checkForOverlap(thread, site);
  }

  /** Whether a discovered class has shown that it is no pool. */
  public boolean dismissed() {
    return !confirmed && foreignReleases > MAX_FOREIGN_RELEASES;
  }

  /** Whether each operation needs more than the fast path does. */
  public boolean needsSlowPath() {
    return !confirmed || listsInUse();
  }

  public boolean listsInUse() {
    return !isGroup && (type.releasesAll || (type.exhaustible && type.perThread));
  }

  public void sawReturn() {
    returns++;
    confirmIfProven();
  }

  public void sawForeignRelease() {
    foreignReleases++;
  }

  public void sawRoundTrip() {
    sawReuse = true;
    confirmIfProven();
  }

  private void confirmIfProven() {
    if (!confirmed && sawReuse && returns > foreignReleases) {
      StackHeadroom.requireForReporting();
      confirmed = true;
      STATUS.listener.confirmed(this);
    }
  }

  synchronized @Nullable PoolCounters countersIfAny(PooledClass pooledClass) {
    for (int i = 0; i < allCounters.size(); i++) {
      if (!(type.keyed || isGroup) || allCounters.get(i).pooledClass == pooledClass) {
        return allCounters.get(i);
      }
    }
    return null;
  }

  /** The counters for objects of this class, or null if there are too many counters. */
  public synchronized @Nullable PoolCounters countersFor(PooledClass pooledClass) {
    PoolCounters known = countersIfAny(pooledClass);
    if (known != null) {
      return known;
    }
    StackHeadroom.requireForCounting();
    PoolCounters poolCounters = REGISTRY.open(this, pooledClass);
    if (poolCounters != null) {
      allCounters.add(poolCounters);
    }
    return poolCounters;
  }

  /** The counters to use when no object tells which class is meant; null if the pool is unused. */
  public synchronized @Nullable PoolCounters firstCounters() {
    return allCounters.isEmpty() ? null : allCounters.get(0);
  }

  /**
   * The pool's own size includes prewarming, which counts miss, but cannot tell one class from
   * another.
   */
  int idleIfOneClass(Object pool) {
    return allCounters.size() > 1 ? PoolSizeReader.UNKNOWN : sizeReader.idle(pool);
  }

  /** Counts every idle object as swept, and returns how many. */
  public synchronized long sweepAll(Object pool) {
    int measured = idleIfOneClass(pool);
    if (isGroup && measured == PoolSizeReader.UNKNOWN) {
      return 0; // The counts cannot tell which idle objects are this member's.
    }
    long total = 0;
    for (int i = 0; i < allCounters.size(); i++) {
      PoolCounters poolCounters = allCounters.get(i);
      long idle = measured == PoolSizeReader.UNKNOWN ? poolCounters.idleByCount() : measured;
      poolCounters.swept(idle);
      total += idle;
    }
    return total;
  }

  /** Takes back the sweep of whatever is still idle, and returns how many that is. */
  public synchronized long unsweepSurvivors(Object pool) {
    // In a thread-safe pool they may be newcomers, released since.
    int left = type.keyed || type.threadSafe || allCounters.isEmpty() ? 0 : sizeReader.idle(pool);
    if (left == 0 || left == PoolSizeReader.UNKNOWN) {
      return 0;
    }
    allCounters.get(0).swept(-left);
    return left;
  }
}
