package dev.lifeguard.agent;

import dev.lifeguard.agent.ledger.Ledger;
import dev.lifeguard.agent.record.Recorder;
import dev.lifeguard.agent.record.events.BoundedWait;
import java.io.IOException;
import java.util.TimeZone;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Our one thread. It starts the recording, and then keeps the figures and the file up to date.
 *
 * <p>It uses no {@code CompletableFuture}, which would set up the common pool before the game has
 * had its say on that.
 */
final class AgentThread extends Thread {
  private static final long STEP_NANOS = TimeUnit.MILLISECONDS.toNanos(250);
  private static final long SECOND_NANOS = TimeUnit.SECONDS.toNanos(1);

  /** A survey of a large game waits this many times its own cost, to leave the cores to it. */
  private static final int SCAN_BACKOFF_FACTOR = 30;

  /** A game that is killed loses the figures of this long at most. */
  private static final long MAX_BACKOFF_NANOS = TimeUnit.SECONDS.toNanos(3);

  private static final long MIN_FREE_HEAP = 1 << 19;

  private final Recorder recorder;
  private final boolean attached;
  private final Consumer<@Nullable Throwable> onEnd;
  private final CountDownLatch recording = new CountDownLatch(1);
  private final AtomicInteger savesAsked = new AtomicInteger();
  private volatile int savesDone;
  private volatile @Nullable Throwable cannotRecord;
  private volatile @Nullable SessionParts parts;
  private volatile boolean stopRequested;
  private long nextSecond;
  private long nextScan;

  /** {@code onEnd} is told what ended the thread, or null if it was dismissed. */
  AgentThread(Recorder recorder, boolean attached, Consumer<@Nullable Throwable> onEnd) {
    // JFR's threads take after this one, so none of them is in a group or loader of the game's.
    super(OwnGroup.INSTANCE, null, "Lifeguard", 0, false);
    this.recorder = recorder;
    this.attached = attached;
    this.onEnd = onEnd;
    setDaemon(true);
    setContextClassLoader(null);
  }

  void awaitRecording() throws IOException, InterruptedException {
    recording.await();
    Throwable cause = cannotRecord;
    if (cause != null) {
      throw cause instanceof IOException known ? known : new IOException(cause.toString(), cause);
    }
  }

  void startUpdating(SessionParts started) {
    nextSecond = System.nanoTime() + SECOND_NANOS;
    nextScan = nextSecond;
    parts = started;
  }

  void requestStop() {
    stopRequested = true;
    LockSupport.unpark(this);
  }

  /** Holds the calling thread, for a bounded time, until the file has all that is known. */
  void saveNow() {
    if (currentThread() != this) {
      int ticket = savesAsked.incrementAndGet();
      LockSupport.unpark(this);
      BoundedWait.until(() -> stopRequested || savesDone >= ticket, 2 * SECOND_NANOS);
    }
  }

  /** Some games interrupt every thread, which would close our file. */
  @Override
  public void interrupt() {}

  @Override
  public void run() {
    Throwable cause = null;
    startRecording();
    while (!stopRequested && cause == null) {
      LockSupport.parkNanos(STEP_NANOS);
      cause = step();
    }
    stopRequested = true;
    while (isHeapFull() || !notifyEnd(cause)) {
      LockSupport.parkNanos(STEP_NANOS);
    }
  }

  private boolean notifyEnd(@Nullable Throwable cause) {
    try {
      onEnd.accept(cause);
      return true;
    } catch (OutOfMemoryError gamesOwn) {
      return false;
    }
  }

  private void startRecording() {
    try {
      boolean zoneIsOpen = !attached && System.getProperty("user.timezone") == null;
      recorder.start();
      // JFR has looked at the clock, and so settled the zone that the game may be about to choose.
      if (zoneIsOpen) {
        TimeZone.setDefault(null);
        System.clearProperty("user.timezone");
      }
    } catch (Throwable e) {
      cannotRecord = e;
    } finally {
      recording.countDown();
    }
  }

  /** Returns what keeps it from going on, or null. */
  private @Nullable Throwable step() {
    SessionParts live = parts;
    if (live == null || stopRequested) {
      return null;
    }
    try {
      if (Ledger.failure() == null && (!isHeapFull() || savesAsked.get() != savesDone)) {
        update(live);
      }
    } catch (OutOfMemoryError gamesOwn) {
      // The game may recover, and if it dies, the file has the figures of a moment ago.
    } catch (Throwable e) {
      // Whoever dismissed it has taken the recording from under it.
      return stopRequested ? null : e;
    }
    return Ledger.failure();
  }

  private void update(SessionParts live) throws IOException {
    int asked = savesAsked.get();
    long now = System.nanoTime();
    recorder.requireSpace();
    boolean isFirst = live.judge().sawPool() && !recorder.hasFile();
    boolean due = isFirst || asked != savesDone || now - nextScan >= 0;
    if (due) {
      live.publisher().update();
      long rest = Math.min(MAX_BACKOFF_NANOS, SCAN_BACKOFF_FACTOR * (System.nanoTime() - now));
      nextScan = now + Math.max(SECOND_NANOS - STEP_NANOS / 2, isFirst ? 0 : rest);
    }
    if (live.judge().sawPool()) {
      recorder.updateFile(due, live.weaving().catalog.notes());
    }
    savesDone = asked;
    if (now - nextSecond >= 0) {
      nextSecond = now + SECOND_NANOS;
      live.judge().secondPassed();
      live.weaving().loaded.reweaveScheduled();
    }
  }

  /**
   * Our work would take the game's last bytes, and the JVM complains of each class that it loads.
   */
  private static boolean isHeapFull() {
    Runtime heap = Runtime.getRuntime();
    return heap.maxMemory() - heap.totalMemory() + heap.freeMemory() < MIN_FREE_HEAP;
  }

  /** Keeps a thread's death from the game's own handler, which would take it for its crash. */
  private static final class OwnGroup extends ThreadGroup {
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
