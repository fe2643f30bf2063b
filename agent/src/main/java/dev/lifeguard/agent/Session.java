package dev.lifeguard.agent;

import dev.lifeguard.agent.baseline.Baseline;
import dev.lifeguard.agent.catalog.Catalog;
import dev.lifeguard.agent.describe.PoolDescription;
import dev.lifeguard.agent.exit.JvmExit;
import dev.lifeguard.agent.heap.HeapAccess;
import dev.lifeguard.agent.judge.AcceptedFindings;
import dev.lifeguard.agent.judge.Finding;
import dev.lifeguard.agent.judge.Judge;
import dev.lifeguard.agent.judge.leak.LeakDetector;
import dev.lifeguard.agent.ledger.Ledger;
import dev.lifeguard.agent.ledger.base.OwnCost;
import dev.lifeguard.agent.performance.PerformanceMonitor;
import dev.lifeguard.agent.record.LazyRecorder;
import dev.lifeguard.agent.record.WatchingStopped;
import dev.lifeguard.agent.record.events.Publisher;
import dev.lifeguard.agent.record.events.RunStatus.Ending;
import dev.lifeguard.agent.record.file.TargetFile;
import java.lang.instrument.Instrumentation;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * One period of watching, from launch or attach to exit or detach. It connects the parts, and
 * passes what happens on the game's threads to the agent's thread, which runs {@link AgentWork}.
 */
final class Session implements JvmExit.Listener {
  /** The longest that a thread of the game's waits for the file once JFR runs. */
  private static final long SAVE_TIMEOUT_NANOS = TimeUnit.SECONDS.toNanos(2);

  /** The same, if JFR must start first. That takes seconds only on an overloaded machine. */
  private static final long START_TIMEOUT_NANOS = TimeUnit.SECONDS.toNanos(15);

  /** The longest that the end of the JVM waits for the final figures. */
  private static final long FINISH_TIMEOUT_NANOS = TimeUnit.SECONDS.toNanos(60);

  private final Options options;
  private final InstalledWeavers weavers;
  private final SessionState state;
  private final LazyRecorder recorder;
  final Judge judge;

  private final FindingPrinter printer;
  private final PerformanceMonitor performance;
  private final AgentThread agentThread;
  private volatile boolean startTimedOut;

  Session(
      Options options,
      Baseline baseline,
      boolean attached,
      Instrumentation instrumentation,
      InstalledWeavers weavers,
      JvmExit jvmExit,
      long pid) {
    this.options = options;
    this.weavers = weavers;
    Catalog catalog = weavers.catalog;
    catalog.sites().ownership.setGamePackages(options.packages());
    TargetFile target = new TargetFile(options.file(), pid);
    state = new SessionState(attached, target, new FirstFailure(target, catalog.notes()));
    performance =
        new PerformanceMonitor(
            instrumentation, weavers.weaver, catalog, options.frame(), attached, this::frameEnded);
    recorder =
        new LazyRecorder(
            target,
            options.maxSize(),
            options.everyOperation(),
            catalog,
            this::somethingToRecord,
            this::saveNow);
    HeapAccess heap = weavers.newHeapAccess();
    judge =
        weavers.newJudge(
            heap,
            this::printFinding,
            recorder.operations(),
            options.everyOperation(),
            created -> new LeakDetector(catalog, heap, created, performance));
    Publisher.Settings settings =
        new Publisher.Settings(options.level(), options.events(), options.quarantine(), attached);
    Publisher publisher = new Publisher(settings, judge, catalog, pid, heap.loadedClasses());
    ChildRecordings children = new ChildRecordings(options.file(), pid, instrumentation);
    AcceptedFindings accepted = new AcceptedFindings(baseline, judge, heap.loadedClasses());
    printer = new FindingPrinter(accepted::accepts, this::saveNow, Console::print);
    StatusLines lines =
        new StatusLines(
            state,
            publisher,
            catalog,
            children,
            judge.findings,
            printer,
            accepted,
            options.baseline());
    agentThread =
        new AgentThread(
            new AgentWork(state, weavers, jvmExit, judge, publisher, recorder, performance, lines));
  }

  /** Starts watching. If that fails, the game is left as it was. */
  void start(List<PoolDescription> described) {
    try {
      if (options.strict()) {
        weavers.onStop(
            StrictLevel.start(judge, weavers, options.quarantine(), state.attached)::stop);
        if (state.attached) {
          weavers.catalog.notes().add(StrictLevel.NOTE_ON_ATTACH);
        }
      }
      Ledger.start(judge, options.everyOperation() || options.strict());
      weavers.start(described);
      performance.start();
      agentThread.start();
    } catch (Throwable e) {
      state.failure.report(e);
      Ledger.stop();
      performance.stop();
      weavers.stop();
      throw e;
    }
  }

  /** Has JFR started soon. Any thread may call it, as often as it likes; it never blocks. */
  void somethingToRecord() {
    if (!state.hasSomethingToRecord()) {
      state.setSomethingToRecord();
      agentThread.wake();
    }
  }

  /** Why nothing is watched any more, or null. */
  @Nullable String whyFinished() {
    String failure = state.failure.message();
    return failure == null && isFinished() ? "The agent was detached." : failure;
  }

  private void frameEnded() {
    try {
      somethingToRecord();
      judge.leaks.frameEnded();
    } catch (VirtualMachineError noStackOrHeapLeft) {
      // The next frame may have more room.
    } catch (Throwable e) {
      state.failure.report(e);
    }
  }

  boolean isFinished() {
    return state.finalEnding() != null || state.failure.happened();
  }

  /** Finishes the recording and takes our code out. Returns what went wrong, or null. */
  @Nullable String detach() {
    state.setFinalEnding(Ending.DETACH);
    return agentThread.stopAndWait(FINISH_TIMEOUT_NANOS)
        ? state.failure.message()
        : "The agent has not finished its recording yet.";
  }

  @Override
  public void exiting(boolean hooksFinished) {
    state.heapReserve.release();
    if (!hooksFinished) {
      state.failure.report(
          new WatchingStopped(
              "the game's shutdown hooks were still running after "
                  + JvmExit.HOOK_TIMEOUT_SECONDS
                  + " seconds, and another JFR recording was waiting to be written"));
    }
    state.setFinalEnding(Ending.EXIT);
    agentThread.stopAndWait(FINISH_TIMEOUT_NANOS);
  }

  @Override
  public void halting() {
    state.setFinalEnding(Ending.HALT);
    agentThread.stopAndWait(saveTimeoutNanos());
  }

  @Override
  public void mainReturned() {
    state.setMainReturned();
    agentThread.saveNow(FINISH_TIMEOUT_NANOS);
  }

  /** The JVM may have too little heap left to shut down, so the file is told now. */
  @Override
  public void outOfMemory() {
    if (!Thread.currentThread().isDaemon()) {
      state.heapReserve.release();
      state.setOutOfMemory();
      saveNow();
    }
  }

  private void printFinding(Finding fault) {
    somethingToRecord();
    printer.printObserved(fault);
  }

  private boolean saveNow() {
    long mark = OwnCost.beginExact();
    boolean saved = agentThread.saveNow(saveTimeoutNanos());
    OwnCost.end(mark);
    startTimedOut |= !saved;
    return saved;
  }

  private long saveTimeoutNanos() {
    return recorder.isRunning() || startTimedOut ? SAVE_TIMEOUT_NANOS : START_TIMEOUT_NANOS;
  }
}
