package dev.lifeguard.agent;

import dev.lifeguard.agent.record.events.RunStatus.Ending;
import dev.lifeguard.agent.record.file.TargetFile;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** What the game's threads and the agent's thread share during a session. */
final class SessionState {
  /** A game that runs on for this long after a thread's OutOfMemoryError has survived it. */
  private static final long SURVIVAL_NANOS = TimeUnit.SECONDS.toNanos(5);

  final boolean attached;
  final TargetFile target;
  final FirstFailure failure;
  final HeapReserve heapReserve = new HeapReserve();

  private volatile boolean somethingToRecord;
  private volatile @Nullable Ending finalEnding;
  private boolean mainReturned;
  private boolean ranOutOfMemory;
  private long outOfMemoryTime;
  private @Nullable Thread outOfMemoryThread;

  SessionState(boolean attached, TargetFile target, FirstFailure failure) {
    this.attached = attached;
    this.target = target;
    this.failure = failure;
  }

  boolean hasSomethingToRecord() {
    return somethingToRecord;
  }

  void setSomethingToRecord() {
    somethingToRecord = true;
  }

  /** The session ends in this way, unless it is ending already. */
  synchronized void setFinalEnding(Ending ending) {
    if (finalEnding == null) {
      boolean died = ending != Ending.DETACH && diesOfOutOfMemory();
      finalEnding = died ? Ending.OUT_OF_MEMORY : ending;
    }
  }

  /** Null if the session has not been told to end, which leaves only a failure to end it. */
  @Nullable Ending finalEnding() {
    return finalEnding;
  }

  /** A native launcher may now end the process at any moment. It may also let the JVM run on. */
  synchronized void setMainReturned() {
    mainReturned = true;
  }

  /** Whether {@code main} has returned since the last call. */
  synchronized boolean takeMainReturned() {
    boolean returned = mainReturned;
    mainReturned = false;
    return returned;
  }

  /** The current thread is dying of an {@link OutOfMemoryError}. This allocates nothing. */
  synchronized void setOutOfMemory() {
    ranOutOfMemory = true;
    outOfMemoryTime = System.nanoTime();
    outOfMemoryThread = Thread.currentThread();
  }

  /** Whether an {@link OutOfMemoryError} would be the cause, if the game ended now. */
  synchronized boolean diesOfOutOfMemory() {
    // The thread lives on while the game's crash handler shows a dialog.
    if (outOfMemoryThread != null && outOfMemoryThread.isAlive()) {
      outOfMemoryTime = System.nanoTime();
    } else {
      outOfMemoryThread = null;
    }
    ranOutOfMemory &= System.nanoTime() - outOfMemoryTime < SURVIVAL_NANOS;
    return ranOutOfMemory;
  }
}
