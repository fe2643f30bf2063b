package dev.lifeguard.agent.performance;

import com.sun.management.ThreadMXBean;
import dev.lifeguard.agent.jdk.JdkInternal;
import dev.lifeguard.agent.ledger.base.OwnCost;
import java.lang.management.ManagementFactory;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Reads from the JVM's own counters how many bytes the game's threads have allocated. */
final class AllocationCounter implements OwnCost.Counter {
  private static final long CARRIER_ID_MASK = (1 << 12) - 1;
  private static final long CARRIER_SPACING = 1L << 48;

  private final boolean hasVirtualThreads = JdkInternal.CARRIER_THREAD.isPresent();
  private final ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();

  /** Counts threads that have ended, too. It came with Java 17.0.9. */
  private final @Nullable Method totalAllocatedBytes = findTotal();

  private final AtomicLong ownOnGameThreads = new AtomicLong();
  private Map<Long, Long> byThread = new HashMap<>();
  private long ownOnEndedThreads;
  private long lastTotal;
  private long highestThreadId;

  /** Bytes allocated by the game's threads, and by the agent's and JFR's. */
  record Allocated(long games, long own) {}

  /** The game can switch the counters off. */
  boolean isAvailable() {
    return threads.isThreadAllocatedMemorySupported() && threads.isThreadAllocatedMemoryEnabled();
  }

  @Override
  public long ofCurrentThread() {
    long bytes = threads.getCurrentThreadAllocatedBytes();
    return bytes < 0 && hasVirtualThreads ? ofCarrier() : bytes;
  }

  /** A virtual thread has no count. Each carrier's gets its own origin, so that a move shows. */
  @SuppressWarnings("deprecation")
  private long ofCarrier() {
    if (JdkInternal.CARRIER_THREAD.peek(Thread.currentThread()) instanceof Thread carrier) {
      long bytes = threads.getThreadAllocatedBytes(carrier.getId());
      return bytes < 0 ? bytes : bytes + (carrier.getId() & CARRIER_ID_MASK) * CARRIER_SPACING;
    }
    return -1;
  }

  /** The agent's own threads are left out whole, so their bytes must not be taken off again. */
  @Override
  public void addOwn(long bytes) {
    if (!isOwn(Thread.currentThread().getName())) {
      ownOnGameThreads.addAndGet(bytes);
    }
  }

  @Override
  @SuppressWarnings("deprecation") // Thread.threadId came with Java 19.
  public synchronized void ownThreadEnds() {
    long bytes = ofCurrentThread();
    Long before = byThread.put(Thread.currentThread().getId(), bytes);
    ownOnEndedThreads += Math.max(0, bytes - (before == null ? 0 : before));
  }

  long highestThreadId() {
    return highestThreadId;
  }

  /** Threads go on allocating while they are read, so an idle game may give a little below 0. */
  @SuppressWarnings("deprecation") // Thread.threadId came with Java 19.
  synchronized Allocated sinceLastCall() {
    Thread[] live = liveThreads();
    long[] ids = new long[live.length];
    for (int i = 0; i < ids.length; i++) {
      ids[i] = live[i].getId();
      highestThreadId = Math.max(highestThreadId, ids[i]);
    }
    long total = total();
    long[] allocated = threads.getThreadAllocatedBytes(ids);
    long games = 0;
    long own = ownOnEndedThreads;
    ownOnEndedThreads = 0;
    Map<Long, Long> now = new HashMap<>();
    for (int i = 0; i < ids.length; i++) {
      long added = Math.max(0, allocated[i] - byThread.getOrDefault(ids[i], 0L));
      now.put(ids[i], Math.max(0, allocated[i]));
      if (isOwn(live[i].getName())) {
        own += added;
      } else {
        games += added;
      }
    }
    byThread = now;
    long all = total - lastTotal;
    lastTotal = total;
    long moved = ownOnGameThreads.getAndSet(0);
    OwnCost.startInterval();
    return new Allocated((total < 0 ? games : all - own) - moved, own + moved);
  }

  /** The reports apply the same rule to allocation samples. */
  private static boolean isOwn(String threadName) {
    return threadName.startsWith("Lifeguard")
        || threadName.startsWith("JFR ")
        || threadName.equals("Attach Listener");
  }

  private long total() {
    try {
      return totalAllocatedBytes == null ? -1 : (Long) totalAllocatedBytes.invoke(threads);
    } catch (ReflectiveOperationException unsupported) {
      return -1;
    }
  }

  private static Thread[] liveThreads() {
    ThreadGroup root = Thread.currentThread().getThreadGroup();
    while (root.getParent() != null) {
      root = root.getParent();
    }
    for (int room = 64; ; room *= 2) {
      Thread[] found = new Thread[room];
      int count = root.enumerate(found);
      if (count < room) {
        return Arrays.copyOf(found, count);
      }
    }
  }

  private static @Nullable Method findTotal() {
    try {
      return ThreadMXBean.class.getMethod("getTotalThreadAllocatedBytes");
    } catch (NoSuchMethodException olderJdk) {
      return null;
    }
  }
}
