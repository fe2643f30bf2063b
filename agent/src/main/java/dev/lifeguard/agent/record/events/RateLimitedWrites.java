package dev.lifeguard.agent.record.events;

import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.IntSupplier;

/** A first-in, first-out queue of event writes, one for each key, limited in bytes per second. */
final class RateLimitedWrites<K> {
  private final int bytesPerSecond;
  private final Map<K, Long> versions = new HashMap<>();
  private final Map<K, IntSupplier> waiting = new LinkedHashMap<>();

  /** The bytes that may still be written. Negative after a write that exceeded the limit. */
  private long credit;

  private long lastRun = System.nanoTime();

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
    // In a large game this is called less often, so each call may write more.
    long now = System.nanoTime();
    long seconds = Math.max(1, TimeUnit.NANOSECONDS.toSeconds(now - lastRun));
    lastRun = now;
    credit = Math.min(credit, 0) + seconds * bytesPerSecond;
    Iterator<IntSupplier> next = waiting.values().iterator();
    while (next.hasNext() && (all || credit > 0)) {
      int bytes = next.next().getAsInt();
      credit -= all ? 0 : bytes;
      next.remove();
    }
  }
}
