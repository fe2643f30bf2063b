package dev.lifeguard.agent.performance;

import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** The JVM's running totals of the garbage collector's pauses. Reading them makes no garbage. */
final class PauseCounters {
  static final long RESOLUTION_NANOS = 1_000_000;

  private static final Set<String> FULL =
      Set.of("G1 Old Generation", "MarkSweepCompact", "PS MarkSweep");

  private final GarbageCollectorMXBean[] collectors;

  PauseCounters() {
    List<GarbageCollectorMXBean> pausing = new ArrayList<>();
    for (GarbageCollectorMXBean collector : ManagementFactory.getGarbageCollectorMXBeans()) {
      // ZGC and Shenandoah count their concurrent work as "Cycles", apart from their "Pauses".
      if (!collector.getName().endsWith(" Cycles")) {
        pausing.add(collector);
      }
    }
    collectors = pausing.toArray(new GarbageCollectorMXBean[0]);
  }

  long count() {
    long count = 0;
    for (GarbageCollectorMXBean collector : collectors) {
      count += Math.max(0, collector.getCollectionCount());
    }
    return count;
  }

  /** Collections of the whole heap in one pause, which is what {@link System#gc} gives. */
  long fullCount() {
    long count = 0;
    for (GarbageCollectorMXBean collector : collectors) {
      count += FULL.contains(collector.getName()) ? collector.getCollectionCount() : 0;
    }
    return count;
  }

  /**
   * The highest of the collectors' mean pauses. One kind of collection is often far the slowest.
   */
  long longestMeanNanos() {
    long longest = 0;
    for (GarbageCollectorMXBean collector : collectors) {
      // In this order, a collection between the two readings can only lower the mean.
      long nanos = collector.getCollectionTime() * RESOLUTION_NANOS;
      longest = Math.max(longest, nanos / Math.max(1, collector.getCollectionCount()));
    }
    return longest;
  }

  long nanos() {
    long millis = 0;
    for (GarbageCollectorMXBean collector : collectors) {
      millis += Math.max(0, collector.getCollectionTime());
    }
    return millis * RESOLUTION_NANOS;
  }
}
