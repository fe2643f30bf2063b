package dev.lifeguard.agent.record.events;

import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.IntSupplier;

/** Of many things that keep changing, writes a few at a time, those that waited longest first. */
final class RateLimitedWrites<K> {
  private final int bytesPerSecond;
  private final Map<K, Long> versions = new HashMap<>();
  private final Map<K, IntSupplier> waiting = new LinkedHashMap<>();

  /** Negative after a write that was larger than a whole turn. */
  private long credit;

  private long lastTurn = System.nanoTime();

  RateLimitedWrites(int bytesPerSecond) {
    this.bytesPerSecond = bytesPerSecond;
  }

  /** Queues {@code write}, which returns its bytes, if the version is new or with {@code force}. */
  void offer(K key, long version, boolean force, IntSupplier write) {
    Long before = versions.put(key, version);
    if (force || before == null || before != version) {
      waiting.put(key, write);
    }
  }

  void cancel(K key) {
    waiting.remove(key);
  }

  void run(boolean all) {
    // A large game's turns are further apart, and so longer.
    long now = System.nanoTime();
    long seconds = Math.max(1, TimeUnit.NANOSECONDS.toSeconds(now - lastTurn));
    lastTurn = now;
    credit = Math.min(credit, 0) + seconds * bytesPerSecond;
    Iterator<IntSupplier> next = waiting.values().iterator();
    while (next.hasNext() && (all || credit > 0)) {
      int bytes = next.next().getAsInt();
      credit -= all ? 0 : bytes;
      next.remove();
    }
  }
}
