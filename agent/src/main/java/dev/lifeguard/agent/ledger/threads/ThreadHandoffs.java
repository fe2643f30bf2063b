package dev.lifeguard.agent.ledger.threads;

import dev.lifeguard.agent.ledger.base.StackHeadroom;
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
public final class ThreadHandoffs {
  /** Only the first visits get a stack, which is slow to take. */
  private static final int DESCRIBED_VISITS = 8;

  /** After this many calls under a lock, a turn's further calls are checked once for each site. */
  private static final int CHECKED_CALLS_PER_TURN = 1000;

  /** Callbacks for what the threads did. Sites are ids. */
  public interface Listener {
    void overlapped(int site, String otherThread, int otherSite);

    void tookTurns(String visitor, int visitorSite, @Nullable String visitorStack, int site);

    @Nullable ThreadVisit describeCall(int site);

    List<Object> heldLocks(int site);
  }

  /** One thread's counter. While it is open, that thread's calls through it are not checked. */
  public interface Counter {
    boolean isOpen();

    void open();

    void close();
  }

  private final int poolId;
  private final Listener listener;
  private boolean overlapped;

  /** The thread whose turn it is, and its open counters. */
  private @Nullable WatchedThread current;

  private int currentSite;
  private final List<Counter> open = new ArrayList<>(2);
  private int callsThisTurn;

  /** The first thread that came back after another had a turn. The others are visitors. */
  private @Nullable WatchedThread resident;

  /** The visitor before the resident's present turn, until that has been reported. */
  private @Nullable WatchedThread visitor;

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

  public ThreadHandoffs(int poolId, Listener listener) {
    this.poolId = poolId;
    this.listener = listener;
  }

  /**
   * Called as a call ends in a fault. If another thread has entered since this one did, both were
   * inside at once, although the other may not have seen this one's unsynchronized write.
   */
  public synchronized void checkForOverlap(WatchedThread thread, int site) {
    if (current != null && current != thread && !overlapped) {
      overlapped = true;
      listener.overlapped(site, current.threadName, currentSite);
    }
  }

  /** A call starts. Its counter is opened, if the next calls through it need no check. */
  public synchronized void enter(WatchedThread thread, int site, @Nullable Counter counter) {
    boolean newTurn = thread != current;
    if (newTurn) {
      startTurn(thread, site);
    }
    if (commonLocks != null && (newTurn || locked)) {
      checkLocks(commonLocks, thread, site);
    }
    boolean keepsChecking = locked && ++callsThisTurn < CHECKED_CALLS_PER_TURN;
    if (counter != null && !counter.isOpen() && !keepsChecking) {
      if (site != 0 || !open.contains(counter)) {
        open.add(counter);
      }
      counter.open();
    }
  }

  private void startTurn(WatchedThread thread, int site) {
    StackHeadroom.requireForCounting();
    WatchedThread previous = current;
    for (int i = 0; i < open.size(); i++) {
      open.get(i).close();
    }
    open.clear();
    if (previous == null) {
      firstThread = thread.id;
    } else {
      long inside = previous.insideNow();
      if (WatchedThread.poolOf(inside) == poolId) {
        overlapped = true;
        listener.overlapped(site, previous.threadName, WatchedThread.siteOf(inside));
      }
      if (cameBefore(thread) && (resident == null || resident.threadEnded())) {
        resident = thread;
      }
      visitor = thread == resident ? previous : null;
      visitorSite = currentSite;
      describedVisit = thread == resident ? describedVisit : null;
      List<Object> held = commonLocks == null ? listener.heldLocks(site) : null;
      commonLocks = held == null ? commonLocks : new LockSet(held);
    }
    current = thread;
    currentSite = site;
    callsThisTurn = 0;
    recentThreads[turns++ & (recentThreads.length - 1)] = thread.id;
  }

  private void checkLocks(LockSet locks, WatchedThread thread, int site) {
    locked = locks.retainHeld();
    if (locked) {
      return;
    }
    if (thread != resident) {
      currentSite = site;
      describedVisit = ++visits <= DESCRIBED_VISITS ? listener.describeCall(site) : null;
    } else if (visitor != null) {
      ThreadVisit visit = describedVisit;
      listener.tookTurns(
          visitor.threadName,
          visit == null ? visitorSite : visit.site(),
          visit == null ? null : visit.stack(),
          site);
      visitor = null;
    }
  }

  private boolean cameBefore(WatchedThread thread) {
    for (int id : recentThreads) {
      if (id == thread.id) {
        return true;
      }
    }
    return thread.id == firstThread;
  }
}
