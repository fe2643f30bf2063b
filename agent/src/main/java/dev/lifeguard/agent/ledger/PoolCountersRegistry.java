package dev.lifeguard.agent.ledger;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds an account by the id that entries hold. An id outlives its account, and finds nothing. */
final class PoolCountersRegistry {
  static final int LIMIT = 1 << 19;
  private static final int MAX_ID = 1 << 30;

  private static volatile @Nullable PoolCounters[] byId = new PoolCounters[64];
  private static int size;
  private static int lastId;

  private PoolCountersRegistry() {}

  static @Nullable PoolCounters find(int id) {
    @Nullable PoolCounters[] allCounters = byId;
    PoolCounters poolCounters = allCounters[id & (allCounters.length - 1)];
    return poolCounters != null && poolCounters.id == id ? poolCounters : null;
  }

  static synchronized @Nullable PoolCounters open(WatchedPool pool, PooledClass pooledClass) {
    if (size == LIMIT) {
      Ledger.listener.tooManyPools(LIMIT);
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
  static int size() {
    return size;
  }

  static synchronized void close(PoolCounters poolCounters) {
    if (find(poolCounters.id) == poolCounters) {
      @Nullable PoolCounters[] allCounters = byId;
      allCounters[poolCounters.id & (allCounters.length - 1)] = null;
      size--;
    }
  }

  static synchronized List<PoolCounters> all() {
    List<PoolCounters> all = new ArrayList<>(size);
    for (PoolCounters poolCounters : byId) {
      if (poolCounters != null) {
        all.add(poolCounters);
      }
    }
    return all;
  }

  static synchronized void clear() {
    byId = new PoolCounters[64];
    size = 0;
  }
}
