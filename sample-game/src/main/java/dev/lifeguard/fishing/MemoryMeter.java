package dev.lifeguard.fishing;

import com.sun.management.ThreadMXBean;
import java.io.PrintStream;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryMXBean;
import java.util.Locale;

/** Prints what a stretch of play allocated, and how much of the heap is live after it. */
final class MemoryMeter {
  private final ThreadMXBean threads = ManagementFactory.getPlatformMXBean(ThreadMXBean.class);
  private final MemoryMXBean memory = ManagementFactory.getMemoryMXBean();
  private final PrintStream log;
  private long total;

  MemoryMeter(PrintStream log) {
    this.log = log;
  }

  void measure(Runnable play) {
    long before = threads.getCurrentThreadAllocatedBytes();
    play.run();
    long allocated = threads.getCurrentThreadAllocatedBytes() - before;
    total += allocated;
    memory.gc();
    long live = memory.getHeapMemoryUsage().getUsed();
    log.printf(
        Locale.ROOT, "allocated %,d B (%,d B in all), live heap %,d B%n", allocated, total, live);
  }
}
