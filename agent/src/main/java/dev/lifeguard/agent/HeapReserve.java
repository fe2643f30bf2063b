package dev.lifeguard.agent;

import dev.lifeguard.agent.jdk.Heap;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Holds back a little of the heap, so that a game that runs out of it still gets its recording. */
final class HeapReserve {
  private static final long JFR_START_BYTES = 4 << 20;
  private static final long MIN_BYTES = 1 << 19;
  private static final long MAX_BYTES = 32 << 20;

  /** A heap that was full is likely to be full again within this time. */
  private static final long RECOVERY_NANOS = TimeUnit.SECONDS.toNanos(3);

  /** G1 has about this many regions, and hands out memory only if a whole one is free. */
  private static final int REGIONS = 2048;

  @SuppressWarnings("UnusedVariable")
  private volatile byte @Nullable [] reserve;

  private long roomExpectedFrom = System.nanoTime();

  /** Called at each step of the agent's thread. */
  void checkFreeHeap() {
    if (Heap.freeBytes() < jfrStartBytes()) {
      roomExpectedFrom = System.nanoTime() + RECOVERY_NANOS;
    }
  }

  /** If the heap fills up while JFR starts, JFR is unusable for the rest of the run. */
  boolean heapHasRoomForJfr() {
    checkFreeHeap();
    return System.nanoTime() - roomExpectedFrom >= 0;
  }

  void reserveForJfrStart() {
    allocate(Math.max(jfrStartBytes(), regionBytes()));
  }

  void reserveForFinalFigures() {
    allocate(regionBytes());
  }

  void release() {
    reserve = null;
  }

  private void allocate(long bytes) {
    if (Heap.freeBytes() > 2 * bytes) {
      reserve = new byte[(int) bytes];
    }
  }

  private static long jfrStartBytes() {
    return Math.min(JFR_START_BYTES, Runtime.getRuntime().maxMemory() / 8);
  }

  private static long regionBytes() {
    return Math.max(MIN_BYTES, Math.min(MAX_BYTES, Runtime.getRuntime().maxMemory() / REGIONS));
  }
}
