package dev.lifeguard.agent.ledger;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Detects two threads that use one pool which is not thread-safe: at once, or in turns without a
 * common lock. A turn lasts from one thread's call until another thread's.
 *
 * <p>Only the thread whose turn it is has open counters, so every change of thread passes through
 * here. Locks are followed from the second thread's first call on, because a pool may be filled
 * without a lock before other threads can reach it.
 */
final class ThreadHandoffs {
  /** Only the first visits get a stack, which is slow to take. */
  private static final int DESCRIBED_VISITS = 8;

  /** After this many calls under a lock, a turn's further calls are checked once for each site. */
  private static final int CHECKED_CALLS_PER_TURN = 1000;

  private final WatchedPool pool;

  /** The thread whose turn it is, and its open counters. */
  private @Nullable ThreadState current;

  private int currentSite;
  private final List<CallCounter> open = new ArrayList<>(2);
  private int callsThisTurn;

  /** The first thread that came back after another had a turn. The others are visitors. */
  private @Nullable ThreadState resident;

  /** The visitor before the resident's present turn, until that has been reported. */
  private @Nullable ThreadState visitor;

  private int visitorSite;
  private @Nullable ThreadVisit describedVisit;
  private int visits;

  /** Null until a second thread comes. */
  private @Nullable LockSet commonLocks;

  private boolean locked;

  /** The ids of the threads that had the first turn and the latest ones. */
  private int firstThread;

  private final int[] recentThreads = new int[8];
  private int turns;

  ThreadHandoffs(WatchedPool pool) {
    this.pool = pool;
  }

  /**
   * Called as a call ends in a fault. If another thread has entered since this one did, both were
   * inside at once, although the other may not have seen this one's unsynchronized write.
   */
  synchronized void checkForOverlap(ThreadState threadState, int site) {
    if (current != null && current != threadState && !pool.raced) {
      pool.raced = true;
      Ledger.listener.overlapped(pool, site, current.threadName, currentSite);
    }
  }

  /** A call starts. Its counter is opened, if the next calls through it need no check. */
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
      boolean newTurn = threadState != current;
      if (newTurn) {
        startTurn(threadState, site);
      }
      if (commonLocks != null && (newTurn || locked)) {
        checkLocks(commonLocks, threadState, site);
      }
      boolean keepsChecking = locked && ++callsThisTurn < CHECKED_CALLS_PER_TURN;
      if (counter != null && counter.openTo == CallCounter.CLOSED && !keepsChecking) {
        if (counter.site() != 0 || !open.contains(counter)) {
          open.add(counter);
        }
        counter.open();
      }
    }
  }

  private void startTurn(ThreadState threadState, int site) {
    StackHeadroom.requireForCounting();
    ThreadState previous = current;
    for (int i = 0; i < open.size(); i++) {
      open.get(i).openTo = CallCounter.CLOSED;
    }
    open.clear();
    if (previous == null) {
      firstThread = threadState.id;
    } else {
      long inside = previous.insideNow();
      if (ThreadState.poolOf(inside) == pool.id) {
        pool.raced = true;
        Ledger.listener.overlapped(pool, site, previous.threadName, ThreadState.siteOf(inside));
      }
      if (cameBefore(threadState) && (resident == null || resident.threadEnded())) {
        resident = threadState;
      }
      visitor = threadState == resident ? previous : null;
      visitorSite = currentSite;
      describedVisit = threadState == resident ? describedVisit : null;
      List<Object> held = commonLocks == null ? Ledger.listener.heldLocks(pool, site) : null;
      commonLocks = held == null ? commonLocks : new LockSet(held);
    }
    current = threadState;
    currentSite = site;
    callsThisTurn = 0;
    recentThreads[turns++ & (recentThreads.length - 1)] = threadState.id;
  }

  private void checkLocks(LockSet locks, ThreadState threadState, int site) {
    locked = locks.retainHeld();
    if (locked) {
      return;
    }
    if (threadState != resident) {
      currentSite = site;
      describedVisit =
          ++visits <= DESCRIBED_VISITS ? Ledger.listener.describeCall(pool, site) : null;
    } else if (visitor != null) {
      ThreadVisit visit = describedVisit;
      Ledger.listener.tookTurns(
          pool,
          visitor.threadName,
          visit == null ? visitorSite : visit.site(),
          visit == null ? null : visit.stack(),
          site);
      visitor = null;
    }
  }

  private boolean cameBefore(ThreadState threadState) {
    for (int id : recentThreads) {
      if (id == threadState.id) {
        return true;
      }
    }
    return threadState.id == firstThread;
  }
}
