package dev.lifeguard.agent.ledger;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Follows a pool that is not thread-safe from one thread to the next. */
final class ThreadHandoffs {
  /** Only the first visits get a stack, which is slow to take. */
  private static final int DESCRIBED_VISITS = 8;

  private final WatchedPool pool;
  private @Nullable ThreadState last;
  private int lastSite;

  /** The tallies of the thread that entered last. */
  private final List<CallCounter> open = new ArrayList<>(2);

  /** The first thread that came back after another had a turn. The others are visitors. */
  private @Nullable ThreadState resident;

  private @Nullable Object lastVisit;
  private int visits;

  /** The lanes of the first turn and the latest ones. */
  private int first;

  private final int[] earlier = new int[8];
  private int turns;

  ThreadHandoffs(WatchedPool pool) {
    this.pool = pool;
  }

  /**
   * Called as a call ends in a fault. If another thread has entered since this one did, both were
   * inside at once, although the other may not have seen this one's unsynchronized write.
   */
  synchronized void checkForOverlap(ThreadState threadState, int site) {
    if (last != null && last != threadState && !pool.raced) {
      pool.raced = true;
      Ledger.listener.overlapped(pool, site, last.threadName, lastSite);
    }
  }

  /**
   * The thread of {@code lane} enters. Its {@code tally} then needs no check until another does.
   */
  void enter(ThreadState threadState, int type, int site, @Nullable CallCounter counter) {
    if (pool.isGroup
        || pool.type.threadSafe
        || pool.type.perThread
        || (type & PoolType.LOCKS) != 0) {
      if (counter != null) {
        counter.open();
      }
      return;
    }
    synchronized (this) {
      if (threadState != last) {
        take(threadState, site);
      }
      if (counter != null && counter.openTo == CallCounter.CLOSED) {
        counter.open();
        if (counter.site() != 0 || !open.contains(counter)) {
          open.add(counter);
        }
      }
    }
  }

  private void take(ThreadState threadState, int site) {
    StackHeadroom.requireForCounting();
    ThreadState previous = last;
    for (int i = 0; i < open.size(); i++) {
      open.get(i).openTo = CallCounter.CLOSED;
    }
    open.clear();
    first = previous == null ? threadState.id : first;
    if (previous != null) {
      long inside = previous.insideNow();
      if (ThreadState.poolOf(inside) == pool.id) {
        pool.raced = true;
        Ledger.listener.overlapped(pool, site, previous.threadName, ThreadState.siteOf(inside));
      }
      if (cameBefore(threadState) && (resident == null || resident.threadEnded())) {
        resident = threadState;
      }
      if (threadState == resident) {
        Ledger.listener.tookTurns(pool, previous.threadName, lastSite, lastVisit, site);
      } else {
        lastVisit = ++visits <= DESCRIBED_VISITS ? Ledger.listener.describeCall(pool, site) : null;
      }
    }
    last = threadState;
    lastSite = site;
    earlier[turns++ & (earlier.length - 1)] = threadState.id;
  }

  private boolean cameBefore(ThreadState threadState) {
    for (int id : earlier) {
      if (id == threadState.id) {
        return true;
      }
    }
    return threadState.id == first;
  }
}
