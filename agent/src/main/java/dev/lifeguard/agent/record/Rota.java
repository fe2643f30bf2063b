package dev.lifeguard.agent.record;

import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;

/** Of many things that keep changing, writes a few at a time, those that waited longest first. */
final class Rota {
  private final int perTurn;
  private final Map<Long, Long> versions = new HashMap<>();
  private final Map<Long, Runnable> waiting = new LinkedHashMap<>();

  Rota(int perTurn) {
    this.perTurn = perTurn;
  }

  /** Queues {@code write} if the version is new, or with {@code force}. */
  void offer(long key, long version, boolean force, Runnable write) {
    Long before = versions.put(key, version);
    if (force || before == null || before != version) {
      waiting.putIfAbsent(key, write);
    }
  }

  void run(boolean all) {
    Iterator<Runnable> next = waiting.values().iterator();
    for (int i = 0; next.hasNext() && (all || i < perTurn); i++) {
      next.next().run();
      next.remove();
    }
  }
}
