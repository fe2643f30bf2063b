package dev.lifeguard.agent.judge;

import dev.lifeguard.agent.ledger.counters.PoolCounters;

/**
 * A pool's figures through its first seconds, for its chart. The game's threads take them as they
 * acquire, since the agent's thread is busy starting JFR for much of a short run. Taking one
 * allocates nothing.
 */
public final class EarlySamples {
  private static final int MAX_SAMPLES = 48;
  private static final int FIGURES = 5;
  private static final long MIN_GAP_MILLIS = 25;

  /** The gap grows with the pool's age, so that the samples last for about five seconds. */
  private static final int GAPS_IN_AGE = 12;

  /** By then the statistics of each second are enough. */
  private static final long MAX_AGE_MILLIS = 10_000;

  /** Receives one sample. The time is in milliseconds since 1970. */
  public interface Reader {
    void sample(long time, long inUse, long idle, long created, long lost);
  }

  private final long[] figures;
  private volatile boolean open;
  private volatile long nextTime;
  private volatile long lost;
  private long firstUse;
  private int size;
  private int read;

  EarlySamples(boolean wanted) {
    figures = new long[wanted ? MAX_SAMPLES * FIGURES : 0];
    open = wanted;
  }

  /** A pool is empty when it is made. */
  synchronized void made(long time) {
    if (open) {
      add(time, 0, 0, 0);
    }
  }

  /** One pool object's figures no longer stand for the reported pool. */
  void close() {
    open = false;
  }

  void setLost(long objects) {
    lost = objects;
  }

  void acquired(PoolCounters counters) {
    if (open) {
      long now = System.currentTimeMillis();
      if (now >= nextTime) {
        take(now, counters.inUse(), counters.idle(), counters.createdSoFar());
      }
    }
  }

  synchronized void take(long now, long inUse, long idle, long created) {
    firstUse = firstUse == 0 ? now : firstUse;
    if (open && now >= nextTime) {
      add(now, inUse, idle, created);
      long age = now - firstUse;
      nextTime = now + Math.max(MIN_GAP_MILLIS, age / GAPS_IN_AGE);
      open = size < figures.length && age < MAX_AGE_MILLIS;
    }
  }

  /** Passes on the samples that it has not passed on before. One thread at a time. */
  public void readNew(Reader reader) {
    int end;
    synchronized (this) {
      end = size;
    }
    for (int at = read; at < end; at += FIGURES) {
      reader.sample(
          figures[at], figures[at + 1], figures[at + 2], figures[at + 3], figures[at + 4]);
    }
    read = end;
  }

  private void add(long time, long inUse, long idle, long created) {
    figures[size] = time;
    figures[size + 1] = inUse;
    figures[size + 2] = idle;
    figures[size + 3] = created;
    figures[size + 4] = lost;
    size += FIGURES;
  }
}
