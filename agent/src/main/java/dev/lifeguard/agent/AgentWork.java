package dev.lifeguard.agent;

import dev.lifeguard.agent.exit.JvmExit;
import dev.lifeguard.agent.jdk.Heap;
import dev.lifeguard.agent.jdk.RequiredProperties;
import dev.lifeguard.agent.judge.Judge;
import dev.lifeguard.agent.ledger.Ledger;
import dev.lifeguard.agent.performance.PerformanceMonitor;
import dev.lifeguard.agent.record.LazyRecorder;
import dev.lifeguard.agent.record.Recorder;
import dev.lifeguard.agent.record.WatchingStopped;
import dev.lifeguard.agent.record.events.Publisher;
import dev.lifeguard.agent.record.events.RunStatus;
import dev.lifeguard.agent.record.events.RunStatus.Ending;
import java.io.IOException;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * What the agent's thread does: it starts JFR once there is something to record, keeps the figures
 * and the file up to date, and finishes them at the end.
 */
final class AgentWork implements AgentThread.Work, Recorder.Listener {
  private static final long SECOND_NANOS = TimeUnit.SECONDS.toNanos(1);

  /** A game may use a pool first, and set up the JDK a moment later. JFR starts after that. */
  private static final long START_DELAY_NANOS = SECOND_NANOS;

  /**
   * After a scan of the ledger we pause this many times as long, to leave the cores to the game.
   */
  private static final int SCAN_BACKOFF_FACTOR = 30;

  /** A game that is killed loses the figures of this long at most. */
  private static final long MAX_BACKOFF_NANOS = TimeUnit.SECONDS.toNanos(3);

  /** With less, our work would take the game's last bytes. */
  private static final long MIN_FREE_HEAP = 1 << 19;

  private final SessionState state;
  private final InstalledWeavers weavers;
  private final JvmExit jvmExit;
  private final Judge judge;
  private final Publisher publisher;
  private final LazyRecorder recorder;
  private final PerformanceMonitor performance;
  private final StatusLines lines;
  private final RequiredProperties requiredProperties = new RequiredProperties();

  private volatile RunStatus status = RunStatus.RUNNING;
  private boolean jvmExitPrepared;
  private boolean recordingPrepared;
  private boolean startAttempted;
  private long startTime;
  private long nextSecond = System.nanoTime() + SECOND_NANOS;
  private long nextScan = nextSecond;

  AgentWork(
      SessionState state,
      InstalledWeavers weavers,
      JvmExit jvmExit,
      Judge judge,
      Publisher publisher,
      LazyRecorder recorder,
      PerformanceMonitor performance,
      StatusLines lines) {
    this.state = state;
    this.weavers = weavers;
    this.jvmExit = jvmExit;
    this.judge = judge;
    this.publisher = publisher;
    this.recorder = recorder;
    this.performance = performance;
    this.lines = lines;
  }

  /** Runs about four times a second, whether or not JFR has started. */
  private void periodicStep(long now) {
    judge.leaks.checkInBackground();
    if (now - nextSecond >= 0) {
      nextSecond = now + SECOND_NANOS;
      judge.secondPassed();
      weavers.loaded.reweaveScheduled();
    }
  }

  /**
   * Runs at an orderly end, before the final figures, whether or not JFR has started. If a native
   * launcher does shut the JVM down after {@code main} has returned, it runs a second time.
   */
  private void finalStep() {
    performance.noteIfNoFrameWasTimed();
    publisher.scan(true);
  }

  @Override
  public boolean update(boolean saveNow) {
    state.heapReserve.checkFreeHeap();
    state.failure.report(Ledger.failure());
    try {
      if (!state.failure.happened() && (saveNow || Heap.freeBytes() >= MIN_FREE_HEAP)) {
        requiredProperties.restoreMissing();
        prepareJvmExit();
        updateFigures(saveNow);
        if (!saveNow) {
          periodicStep(System.nanoTime());
        }
      }
    } catch (OutOfMemoryError gameMayRecover) {
      throw gameMayRecover;
    } catch (Throwable e) {
      state.failure.report(e);
    }
    return !state.failure.happened();
  }

  @Override
  public boolean finish() {
    state.failure.report(Ledger.failure());
    Ending ending = state.finalEnding();
    boolean gameGoesOn = ending == null || ending == Ending.DETACH;
    boolean hasRoom =
        startAttempted ? Heap.freeBytes() >= MIN_FREE_HEAP : state.heapReserve.heapHasRoomForJfr();
    if (ending == null && !hasRoom) {
      return false;
    } else if (gameGoesOn) {
      Ledger.stop();
    }
    state.heapReserve.release();
    try {
      requiredProperties.restoreMissing();
      status = new RunStatus(ending, state.failure.message() != null);
      if (status.ended()) {
        finalStep();
      } else if (!recorder.isRunning() && !state.failure.happened()) {
        // A pool that was only filled shows in no other way.
        publisher.scan(false);
      }
    } catch (Throwable e) {
      state.failure.report(e);
    }
    finishRecording(ending);
    lines.printLast(ending, recorder.hasFile());
    if (gameGoesOn) {
      Agent.publishStopped(recorder.hasFile());
      performance.stop();
      weavers.stop();
      Ledger.forget();
    }
    return true;
  }

  @Override
  public void chunkBoundary() {
    try {
      performance.writeAll();
      publisher.writeAll(status);
    } catch (Throwable e) {
      failed(e);
    }
  }

  @Override
  public void failed(Throwable cause) {
    state.failure.report(cause);
  }

  private void prepareJvmExit() {
    if (!jvmExitPrepared) {
      jvmExit.prepare().forEach(weavers.catalog.notes()::add);
      jvmExitPrepared = true;
    }
  }

  private void updateFigures(boolean saveNow) throws IOException, WatchingStopped {
    boolean mainReturned = saveNow && state.takeMainReturned();
    if (mainReturned) {
      status = new RunStatus(Ending.MAIN_RETURNED, false);
      finalStep();
    }
    long now = System.nanoTime();
    boolean due = saveNow || now - nextScan >= 0;
    if (!recorder.isRunning()) {
      if (due && !mainReturned) {
        publisher.scan(false);
        scheduleNextScan(now);
      }
      startIfDue(saveNow, now);
      due = true;
    }
    if (recorder.isRunning()) {
      recorder.requireSpace();
      performance.step(recorder.jdkBytesCopied());
      if (due) {
        writeFigures(mainReturned);
      }
      recorder.updateFile(due);
    }
    if (mainReturned) {
      lines.printLast(Ending.MAIN_RETURNED, recorder.hasFile());
    } else if (recorder.hasFile()) {
      lines.printFileIfNew();
      if (due) {
        lines.printLeaks();
      }
    }
  }

  private void writeFigures(boolean mainReturned) {
    long start = System.nanoTime();
    if (mainReturned) {
      performance.writeAll();
      publisher.writeAll(status);
    } else {
      status = new RunStatus(state.diesOfOutOfMemory() ? Ending.OUT_OF_MEMORY : null, false);
      publisher.update(status);
    }
    scheduleNextScan(start);
  }

  private void scheduleNextScan(long scanStart) {
    long pause = Math.min(MAX_BACKOFF_NANOS, SCAN_BACKOFF_FACTOR * (System.nanoTime() - scanStart));
    nextScan = scanStart + Math.max(SECOND_NANOS - AgentThread.STEP_NANOS / 2, pause);
  }

  private boolean hasSomethingToRecord() {
    return state.hasSomethingToRecord() || judge.sawPool();
  }

  /** Notes say why no pool was seen. They are worth a file, unless that would hide a game's. */
  private boolean hasNotesToRecord() {
    return !lines.notes().isEmpty() && !state.target.exists() && lines.childRecording() == null;
  }

  private void startIfDue(boolean urgent, long now) throws IOException, WatchingStopped {
    if (!hasSomethingToRecord()) {
      return;
    }
    if (!recordingPrepared) {
      recordingPrepared = true;
      startTime = now + (state.attached ? 0 : START_DELAY_NANOS);
      state.heapReserve.reserveForJfrStart();
      jvmExit.watchForOutOfMemory();
      state.target.deleteEarlierRun();
    }
    // A game that draws frames has set itself up.
    boolean waitedEnough = now - startTime >= 0 || performance.frames() > 0;
    if (urgent || (waitedEnough && state.heapReserve.heapHasRoomForJfr())) {
      start();
      state.heapReserve.reserveForFinalFigures();
    }
  }

  private void start() throws IOException, WatchingStopped {
    startAttempted = true;
    state.heapReserve.release();
    try {
      performance.startCounters();
      recorder.start(this, performance::configure);
    } catch (OutOfMemoryError e) {
      throw new WatchingStopped("the heap was too full to start JFR");
    }
  }

  private void finishRecording(@Nullable Ending ending) {
    try {
      if (!startAttempted && (hasSomethingToRecord() || (status.ended() && hasNotesToRecord()))) {
        start();
      }
    } catch (Throwable e) {
      state.failure.report(e);
    }
    // The end of the last chunk writes the figures, with this status.
    status = new RunStatus(ending, state.failure.message() != null);
    try {
      recorder.close();
    } catch (Throwable e) {
      state.failure.report(e);
    }
  }
}
