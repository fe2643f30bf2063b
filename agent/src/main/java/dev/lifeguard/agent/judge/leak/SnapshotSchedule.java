package dev.lifeguard.agent.judge.leak;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Decides when each of the game's threads takes the snapshot of its stack that a check has asked
 * for: in its next acquire, or at the end of that frame if the thread draws frames.
 *
 * <p>A snapshot costs time and garbage for each method on the stack. Between frames there are few,
 * and they have all the variables that outlive a frame. Threads are given by their identity hashes.
 */
final class SnapshotSchedule {
  private static final int NO_THREAD = -1;

  /** The threads that have acquired since the last request. */
  private final Set<Integer> answered = ConcurrentHashMap.newKeySet();

  private volatile boolean requested;
  private volatile boolean urgent;
  private volatile int frameThread = NO_THREAD;
  private volatile int awaitingFrameEnd = NO_THREAD;

  /** An urgent snapshot does not wait, since a method in the frame may hold a missing object. */
  void request(boolean urgent) {
    this.urgent = urgent;
    answered.clear();
    requested = true;
  }

  void cancel() {
    requested = false;
    awaitingFrameEnd = NO_THREAD;
  }

  boolean isRequested() {
    return requested;
  }

  boolean isDueInAcquire(int thread) {
    if (!requested || !answered.add(thread)) {
      return false;
    }
    // If it is still waiting from an earlier request, it has stopped drawing frames.
    if (urgent || thread != frameThread || thread == awaitingFrameEnd) {
      return true;
    }
    awaitingFrameEnd = thread;
    return false;
  }

  boolean isDueAtFrameEnd(int thread) {
    frameThread = thread;
    boolean due = awaitingFrameEnd == thread;
    if (due) {
      awaitingFrameEnd = NO_THREAD;
    }
    return due;
  }
}
