package dev.lifeguard.agent.ledger;

import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** One of the game's pool objects, or the class of a static pool. */
public final class WatchedPool extends WeakIdentityKey {
  /** A discovered class that takes this many strangers, and is no pool yet, is a queue. */
  private static final int MAX_FOREIGN_RELEASES = 200_000;

  private static final AtomicInteger IDS = new AtomicInteger();

  public final PoolType type;

  /** Where it was made, or null if there was too little stack to find out. */
  public final @Nullable PoolOrigin origin;

  /** Whether it stands for many pools of one class; see {@link PoolClass}. */
  public final boolean isGroup;

  /** Two threads were inside at once, which explains whatever else goes wrong in it. */
  public volatile boolean raced;

  /** It took back objects in a way that we could not follow. */
  public volatile boolean unreadable;

  /** It handed out an object that came back through a method that its description leaves out. */
  public volatile boolean missedRelease;

  final int id = IDS.incrementAndGet();
  final PoolSizeReader sizeReader;
  final ThreadHandoffs handoffs = new ThreadHandoffs(this);
  final List<PoolCounters> allCounters = new ArrayList<>(1);
  final InUseList inUseList = new InUseList();

  /** Whether a release must look at the gauge to learn of a discard. */
  final boolean infersDiscards;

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
  boolean isNewestMember(Object pool) {
    WeakReference<Object> newest = newestMember;
    return newest != null && newest.refersTo(pool);
  }

  /** Whether one pool can have been counted under both records. */
  boolean mayBe(WatchedPool other) {
    return type == other.type && (isGroup || other.isGroup);
  }

  /** False while a discovered class may still turn out to be no pool. */
  public boolean confirmed() {
    return confirmed;
  }

  /** Whether an object can come back to it without the ledger being told. */
  boolean hasUnseenReleases() {
    return type.releasesByFlag
        || type.hasUndescribedRelease
        || unreadable
        || (isGroup && type.releasesAll);
  }

  boolean dismissed() {
    return !confirmed && foreignReleases > MAX_FOREIGN_RELEASES;
  }

  /** Whether each operation needs more than the fast path does. */
  boolean needsSlowPath() {
    return !confirmed || listsInUse();
  }

  boolean listsInUse() {
    return !isGroup && (type.releasesAll || (type.exhaustible && type.perThread));
  }

  void sawReturn() {
    returns++;
    confirmIfProven();
  }

  void sawForeignRelease() {
    foreignReleases++;
  }

  void sawRoundTrip() {
    sawReuse = true;
    confirmIfProven();
  }

  private void confirmIfProven() {
    if (!confirmed && sawReuse && returns > foreignReleases) {
      StackHeadroom.requireForReporting();
      confirmed = true;
      Ledger.listener.confirmed(this);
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
  synchronized @Nullable PoolCounters countersFor(PooledClass pooledClass) {
    PoolCounters known = countersIfAny(pooledClass);
    if (known != null) {
      return known;
    }
    StackHeadroom.requireForCounting();
    PoolCounters poolCounters = PoolCountersRegistry.open(this, pooledClass);
    if (poolCounters != null) {
      allCounters.add(poolCounters);
    }
    return poolCounters;
  }

  /** The account that stands for the pool where no object tells which, or null if it is unused. */
  public synchronized @Nullable PoolCounters firstCounters() {
    return allCounters.isEmpty() ? null : allCounters.get(0);
  }

  /** The gauge sees prewarming, which counts miss, but cannot tell one class from another. */
  int idleIfOneClass(Object pool) {
    return allCounters.size() > 1 ? PoolSizeReader.UNKNOWN : sizeReader.idle(pool);
  }

  /** Counts every idle object as swept, and returns how many. */
  synchronized long sweepAll(Object pool) {
    int gauged = idleIfOneClass(pool);
    if (isGroup && gauged == PoolSizeReader.UNKNOWN) {
      return 0; // The counts cannot tell which idle objects are this member's.
    }
    long total = 0;
    for (int i = 0; i < allCounters.size(); i++) {
      PoolCounters poolCounters = allCounters.get(i);
      long idle = gauged == PoolSizeReader.UNKNOWN ? poolCounters.idleByCount() : gauged;
      poolCounters.swept(idle);
      total += idle;
    }
    return total;
  }

  /** Takes back the sweep of whatever is still idle, and returns how many that is. */
  synchronized long unsweepSurvivors(Object pool) {
    // In a thread-safe pool they may be newcomers, released since.
    int left = type.keyed || type.threadSafe || allCounters.isEmpty() ? 0 : sizeReader.idle(pool);
    if (left == 0 || left == PoolSizeReader.UNKNOWN) {
      return 0;
    }
    allCounters.get(0).swept(-left);
    return left;
  }
}
