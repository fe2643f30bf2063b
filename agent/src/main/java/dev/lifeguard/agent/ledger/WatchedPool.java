package dev.lifeguard.agent.ledger;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** One of the game's pool objects, or the class of a static pool. */
public final class WatchedPool extends WeakIdentityKey {
  /** A discovered class that takes this many strangers, and is no pool yet, is a queue. */
  private static final int MAX_FOREIGN_RELEASES = 200_000;

  private static final AtomicInteger IDS = new AtomicInteger();

  public final PoolType type;

  /** The observer's record of where it was made. */
  public @Nullable Object origin;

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

  WatchedPool(PoolType type, Object pool) {
    super(pool);
    this.type = type;
    sizeReader = PoolSizeReader.of(type, pool);
    confirmed = !type.discovered;
    infersDiscards =
        !type.reportsDestroys && sizeReader.knowsMax() && sizeReader.max(pool) != Integer.MAX_VALUE;
  }

  /** False while a discovered class may still turn out to be no pool. */
  public boolean confirmed() {
    return confirmed;
  }

  /** Whether an object can come back to it without the ledger being told. */
  boolean hasUnseenReleases() {
    return type.releasesByFlag || type.hasUndescribedRelease || unreadable;
  }

  boolean dismissed() {
    return !confirmed && foreignReleases > MAX_FOREIGN_RELEASES;
  }

  /** Whether each operation needs more than the fast path does. */
  boolean needsSlowPath() {
    return !confirmed || listsInUse();
  }

  boolean listsInUse() {
    return type.releasesAll || (type.exhaustible && type.perThread);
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
      confirmed = true;
      Ledger.listener.confirmed(this);
    }
  }

  /** The account for objects of this kind, or null if there are too many accounts. */
  synchronized @Nullable PoolCounters countersFor(PooledClass pooledClass) {
    for (int i = 0; i < allCounters.size(); i++) {
      if (!type.keyed || allCounters.get(i).pooledClass == pooledClass) {
        return allCounters.get(i);
      }
    }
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
