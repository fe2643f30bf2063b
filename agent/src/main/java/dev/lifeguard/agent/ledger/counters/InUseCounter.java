package dev.lifeguard.agent.ledger.counters;

import dev.lifeguard.agent.ledger.threads.WatchedThread;
import java.lang.invoke.VarHandle;
import java.util.ArrayList;
import java.util.List;
import jdk.internal.vm.annotation.DontInline;

/**
 * Counts one pool's objects in use, and their peak, without a counter that several threads write.
 *
 * <p>The current peak is divided among the threads as allowances. While each stays within its own,
 * the total cannot be a new peak, so only a thread that goes over has to look at the others.
 */
public final class InUseCounter {
  /**
   * A thread that exceeds its allowance reads every listed thread's count, so the list is short.
   */
  private static final int MAX_LISTED = 16;

  /** Each window is a quarter longer than all before it, so four span over half of the acquires. */
  private static final int WINDOWS = 5;

  private final List<ThreadInUseCount> threadCounts = new ArrayList<>(1);
  private final long[] windowPeaks = new long[WINDOWS];
  private long merged;
  private long peak;

  public synchronized ThreadInUseCount countOf(WatchedThread thread) {
    for (int i = 0; i < threadCounts.size(); i++) {
      if (threadCounts.get(i).thread == thread) {
        return threadCounts.get(i);
      }
    }
    ThreadInUseCount threadCount =
        new ThreadInUseCount(thread, this, threadCounts.size() < MAX_LISTED);
    if (threadCount.listed) {
      threadCounts.add(threadCount);
    }
    return threadCount;
  }

  /** Acquires are read before releases, so a total read during changes is never too high. */
  public synchronized long inUse() {
    long total = merged;
    for (int i = 0; i < threadCounts.size(); i++) {
      total += threadCounts.get(i).taken;
    }
    VarHandle.loadLoadFence();
    for (int i = 0; i < threadCounts.size(); i++) {
      total -= threadCounts.get(i).returned;
    }
    return total;
  }

  synchronized long peak() {
    return peak;
  }

  synchronized long[] windowPeaks() {
    return windowPeaks.clone();
  }

  synchronized long recentPeak() {
    long most = 0;
    for (long windowPeak : windowPeaks) {
      most = Math.max(most, windowPeak);
    }
    return most;
  }

  @DontInline
  public synchronized void exceeded(ThreadInUseCount threadCount) {
    if (!threadCount.listed) {
      merge(threadCount);
    }
    windowPeaks[0] = Math.max(windowPeaks[0], inUse());
    peak = Math.max(peak, windowPeaks[0]);
    if (threadCount.listed) {
      threadCount.allowance = threadCount.out();
    }
    long spare = windowPeaks[0] - merged;
    for (int i = 0; i < threadCounts.size(); i++) {
      spare -= threadCounts.get(i).allowance;
    }
    // Takes half of what another has unused, so that two threads do not keep taking it back.
    for (int i = 0; i < threadCounts.size() && spare < 0; i++) {
      ThreadInUseCount other = threadCounts.get(i);
      long unused = Math.max(0, other.allowance - other.out());
      long taken = Math.min(unused, Math.max(-spare, unused / 2));
      other.allowance -= taken;
      spare += taken;
    }
    if (threadCount.listed) {
      threadCount.allowance += Math.max(0, spare);
    }
  }

  /** Moves a thread's count into the total. Only that thread may do so, until it has ended. */
  public synchronized void merge(ThreadInUseCount threadCount) {
    merged += threadCount.out();
    threadCount.taken = 0;
    threadCount.returned = 0;
  }

  /** An object came back some other way than through one of this pool's call counters. */
  public synchronized void returnedElsewhere() {
    merged--;
  }

  /** A release that had been counted did not happen after all. */
  public synchronized void releaseUndone() {
    merged++;
  }

  synchronized void startWindow() {
    System.arraycopy(windowPeaks, 0, windowPeaks, 1, WINDOWS - 1);
    windowPeaks[0] = inUse();
    for (int i = 0; i < threadCounts.size(); i++) {
      threadCounts.get(i).allowance = threadCounts.get(i).out();
    }
  }

  synchronized void retireEndedThreads() {
    for (int i = threadCounts.size() - 1; i >= 0; i--) {
      if (threadCounts.get(i).thread.threadEnded()) {
        merge(threadCounts.remove(i));
      }
    }
  }
}
