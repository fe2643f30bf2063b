package dev.lifeguard.agent;

import dev.lifeguard.agent.record.events.BoundedWait;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;

/**
 * The agent's one thread. It calls {@link Work#update} four times a second or when asked to, and
 * {@link Work#finish} once at the end. Other threads wait for it only for a bounded time.
 *
 * <p>It uses no {@code CompletableFuture}, which would set up the common pool before the game has
 * configured that.
 */
final class AgentThread extends Thread {
  static final long STEP_NANOS = TimeUnit.MILLISECONDS.toNanos(250);

  /** What the thread does. A method that meets an {@link OutOfMemoryError} is called again. */
  interface Work {
    /** Returns false to end the thread. With {@code saveNow}, a thread is waiting for the file. */
    boolean update(boolean saveNow);

    /** Returns false to be called again later. */
    boolean finish();
  }

  private final Work work;
  private final AtomicInteger savesRequested = new AtomicInteger();
  private volatile int savesDone;
  private volatile boolean stopRequested;
  private volatile boolean finished;

  AgentThread(Work work) {
    // JFR's threads inherit from this one, so none of them is in a group or loader of the game's.
    super(OwnGroup.INSTANCE, null, "Lifeguard", 0, false);
    this.work = work;
    setDaemon(true);
    setContextClassLoader(null);
  }

  void wake() {
    LockSupport.unpark(this);
  }

  /** Blocks the caller until the file has all that is known. Returns false if the time ran out. */
  boolean saveNow(long timeoutNanos) {
    int request = savesRequested.incrementAndGet();
    wake();
    return currentThread() != this
        && BoundedWait.until(() -> finished || savesDone >= request, timeoutNanos);
  }

  /** Blocks the caller until {@link Work#finish} has run. Returns false if the time ran out. */
  boolean stopAndWait(long timeoutNanos) {
    stopRequested = true;
    wake();
    return BoundedWait.until(() -> finished || !isAlive(), timeoutNanos);
  }

  /** Some games interrupt every thread, which would close our file. */
  @Override
  public void interrupt() {}

  @Override
  public void run() {
    while (!finished) {
      try {
        step();
      } catch (OutOfMemoryError heapIsFull) {
        // The game may recover, and if it dies, the file has the figures of a moment ago.
      }
      if (!finished) {
        LockSupport.parkNanos(STEP_NANOS);
      }
    }
  }

  private void step() {
    int requested = savesRequested.get();
    if (stopRequested || !work.update(requested != savesDone)) {
      stopRequested = true;
      finished = work.finish();
    }
    savesDone = requested;
  }

  /** Keeps a thread's death from the game's own handler, which would take it for its crash. */
  static final class OwnGroup extends ThreadGroup {
    static final OwnGroup INSTANCE = new OwnGroup();

    private OwnGroup() {
      super(root(currentThread().getThreadGroup()), "Lifeguard");
    }

    @Override
    public void uncaughtException(Thread thread, Throwable failure) {}

    private static ThreadGroup root(ThreadGroup group) {
      return group.getParent() == null ? group : root(group.getParent());
    }
  }
}
