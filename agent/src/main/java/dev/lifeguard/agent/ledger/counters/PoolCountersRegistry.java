package dev.lifeguard.agent.ledger.counters;

import static dev.lifeguard.agent.ledger.counters.LedgerStatus.STATUS;

import dev.lifeguard.agent.ledger.objects.PooledClass;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds a {@link PoolCounters} by the id that object states hold. A closed id finds nothing. */
public final class PoolCountersRegistry {
  public static final PoolCountersRegistry REGISTRY = new PoolCountersRegistry();

  static final int LIMIT = 1 << 19;
  private static final int MAX_ID = 1 << 30;

  private volatile @Nullable PoolCounters[] byId = new PoolCounters[64];
  private int size;
  private int lastId;

  private PoolCountersRegistry() {}

  public @Nullable PoolCounters find(int id) {
    @Nullable PoolCounters[] allCounters = byId;
    PoolCounters poolCounters = allCounters[id & (allCounters.length - 1)];
    return poolCounters != null && poolCounters.id == id ? poolCounters : null;
  }

  synchronized @Nullable PoolCounters open(WatchedPool pool, PooledClass pooledClass) {
    if (size == LIMIT) {
      STATUS.listener.tooManyPools(LIMIT);
      return null;
    }
    if (2 * (size + 1) > byId.length) {
      @Nullable PoolCounters[] grown = new PoolCounters[2 * byId.length];
      for (PoolCounters poolCounters : all()) {
        grown[poolCounters.id & (grown.length - 1)] = poolCounters;
      }
      byId = grown;
    }
    @Nullable PoolCounters[] allCounters = byId;
    do {
      lastId = lastId % MAX_ID + 1;
    } while (allCounters[lastId & (allCounters.length - 1)] != null);
    PoolCounters poolCounters = new PoolCounters(lastId, pool, pooledClass);
    allCounters[lastId & (allCounters.length - 1)] = poolCounters;
    size++;
    return poolCounters;
  }

  /** May be a little out of date. */
  public int size() {
    return size;
  }

  public synchronized void close(PoolCounters poolCounters) {
    if (find(poolCounters.id) == poolCounters) {
      @Nullable PoolCounters[] allCounters = byId;
      allCounters[poolCounters.id & (allCounters.length - 1)] = null;
      size--;
    }
  }

  public synchronized List<PoolCounters> all() {
    List<PoolCounters> all = new ArrayList<>(size);
    for (PoolCounters poolCounters : byId) {
      if (poolCounters != null) {
        all.add(poolCounters);
      }
    }
    return all;
  }

  public synchronized void clear() {
    byId = new PoolCounters[64];
    size = 0;
  }
}
