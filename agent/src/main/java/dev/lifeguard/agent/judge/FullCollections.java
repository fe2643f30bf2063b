package dev.lifeguard.agent.judge;

import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.lang.ref.WeakReference;
import java.util.Set;

/**
 * Notices collections of the whole heap. Only surviving one shows that a pool is still reachable: a
 * young collection can take a dropped level's objects and leave its old pool lying.
 */
final class FullCollections {
  private static final Set<String> WHOLE_HEAP =
      Set.of(
          "G1 Old Generation",
          "MarkSweepCompact",
          "PS MarkSweep",
          "ZGC Cycles",
          "ZGC Major Cycles",
          "Shenandoah Cycles");

  private static final boolean AVAILABLE =
      ModuleLayer.boot().findModule("java.management").isPresent();

  private static final long ROOM_BYTES = 32 << 20;

  private WeakReference<Object> canary = new WeakReference<>(new Object());
  private long counted;

  /** Whether there has been a collection of any kind since the last {@link #happened}. */
  boolean anyCollection() {
    return canary.refersTo(null);
  }

  /** Whether there has been one since the last call. */
  boolean happened() {
    // The management classes are slow to load, and most short runs never collect.
    if (!AVAILABLE || (counted == 0 && !(anyCollection() && hasRoom()))) {
      return false;
    }
    canary = new WeakReference<>(new Object());
    long before = counted;
    counted = Beans.count() + 1;
    return counted > Math.max(1, before);
  }

  /** A class of the JDK's that runs out of memory as it is set up is broken for the game too. */
  private static boolean hasRoom() {
    Runtime heap = Runtime.getRuntime();
    long free = heap.maxMemory() - heap.totalMemory() + heap.freeMemory();
    return free > Math.min(heap.maxMemory() / 4, ROOM_BYTES);
  }

  private static final class Beans {
    static long count() {
      long total = 0;
      for (GarbageCollectorMXBean collector : ManagementFactory.getGarbageCollectorMXBeans()) {
        total += WHOLE_HEAP.contains(collector.getName()) ? collector.getCollectionCount() : 0;
      }
      return total;
    }
  }
}
