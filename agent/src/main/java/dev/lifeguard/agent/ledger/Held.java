package dev.lifeguard.agent.ledger;

import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;

/**
 * The objects that are in use, for a pool that can take them all back at once. A single release
 * does not search the list: it may hold idle objects and repeats, which readers skip.
 */
final class Held {
  private static final int MIN_CAPACITY = 1024;

  final List<Entry> entries = new ArrayList<>();
  private int capacity = MIN_CAPACITY;

  synchronized void add(Entry entry) {
    // Most pools hand out the objects that came back last.
    while (!entries.isEmpty() && isStale(entries.get(entries.size() - 1), entry)) {
      entries.remove(entries.size() - 1);
    }
    if (entries.size() >= capacity) {
      compact();
    }
    entries.add(entry);
  }

  /** Leaves each object that is in use on the list once. */
  synchronized void compact() {
    Set<Entry> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    entries.removeIf(entry -> entry.idle() || entry.refersTo(null) || !seen.add(entry));
    capacity = Math.max(MIN_CAPACITY, 4 * entries.size());
  }

  private static boolean isStale(Entry listed, Entry added) {
    return listed == added || listed.idle();
  }
}
