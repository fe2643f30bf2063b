package dev.lifeguard.reports.reading;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;

/** For each key, the value with the latest time. Events in a recording are not in time order. */
final class Latest<K extends Comparable<K>, V> {
  private record Timed<V>(long time, V value) {}

  private final Map<K, Timed<V>> entries = new TreeMap<>();

  /** The supplier is called only if this is the latest value so far. */
  void offer(K key, long time, Supplier<V> value) {
    Timed<V> current = entries.get(key);
    if (current == null || time >= current.time()) {
      entries.put(key, new Timed<>(time, value.get()));
    }
  }

  /** In the order of their keys. */
  List<V> values() {
    List<V> values = new ArrayList<>();
    for (Timed<V> entry : entries.values()) {
      values.add(entry.value());
    }
    return values;
  }
}
