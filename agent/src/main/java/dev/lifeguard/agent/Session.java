package dev.lifeguard.agent;

import dev.lifeguard.agent.describe.PoolDescription;
import dev.lifeguard.agent.judge.Judge;
import dev.lifeguard.agent.ledger.Ledger;
import dev.lifeguard.agent.record.Recorder;
import dev.lifeguard.agent.record.events.Publisher;
import dev.lifeguard.agent.text.Text;
import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.nio.file.Files;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** One stretch of watching, from launch or attach to exit or detach. */
final class Session implements Recorder.Listener {
  private final Options options;
  private final boolean attached;
  private final Recorder recorder;
  private final AgentThread agentThread;
  private final FirstFailure firstFailure;
  private final ShutdownHookWaiter shutdown = new ShutdownHookWaiter();
  private final AtomicBoolean finished = new AtomicBoolean();
  private volatile @Nullable SessionParts parts;
  private volatile @Nullable StrictLevel strict;
  private volatile boolean detaching;

  /** Starts JFR at once, on the keeper's thread, since it takes as long as all the rest. */
  Session(Options options, boolean attached) {
    this.options = options;
    this.attached = attached;
    firstFailure = new FirstFailure(options.file());
    recorder =
        new Recorder(
            options.file().toAbsolutePath(), options.maxSize(), options.everyOperation(), this);
    agentThread = new AgentThread(recorder, attached, this::agentThreadEnded);
    agentThread.start();
  }

  void watch(
      Instrumentation instrumentation, InstalledWeavers weaving, List<PoolDescription> described)
      throws IOException, InterruptedException {
    weaving.catalog.sites().ownership.setGamePackages(options.packages());
    Judge judge =
        new Judge(
            weaving.catalog,
            weaving.loaded::scheduleReweave,
            instrumentation::getObjectSize,
            this::printFinding,
            recorder.operations(),
            options.everyOperation());
    Publisher.Settings settings =
        new Publisher.Settings(options.level(), options.events(), options.quarantine(), attached);
    Publisher publisher =
        new Publisher(
            settings,
            judge,
            weaving.catalog,
            ProcessHandle.current().pid(),
            instrumentation::getAllLoadedClasses);
    agentThread.awaitRecording();
    SessionParts started = new SessionParts(weaving, judge, publisher);
    parts = started;
    firstFailure.alsoAddTo(weaving.catalog.notes());
    strict =
        options.strict() ? StrictLevel.start(judge, weaving, options.quarantine(), attached) : null;
    Ledger.start(judge, options.everyOperation() || options.strict());
    weaving.start(described);
    agentThread.startUpdating(started);
  }

  /** Undoes a start that failed, of which the caller tells the user. */
  void abandon() {
    firstFailure.markReported();
    agentThread.requestStop();
  }

  boolean isFinished() {
    return finished.get() || firstFailure.happened();
  }

  /** Finishes the recording and takes our code out. Returns what went wrong, or null. */
  synchronized @Nullable String detach() {
    SessionParts last = parts;
    // A second call must leave the ledger alone, for a later session may have it by then.
    if (last != null) {
      Ledger.stop();
    }
    StrictLevel level = strict;
    if (level != null) {
      strict = null;
      level.stop();
    }
    detaching = true;
    recorder.stop();
    recordingStopped();
    if (last != null) {
      parts = null;
      last.weaving().stop();
      Ledger.forget();
    }
    return firstFailure.message();
  }

  @Override
  public void firstOperation() {
    // Were the game killed now, it would leave no file, or an earlier run's would pass for its own.
    agentThread.saveNow();
  }

  @Override
  public void chunkBoundary() {
    try {
      SessionParts live = parts;
      if (live == null) {
        return;
      }
      boolean exiting = shutdown.isInProgress();
      if (exiting) {
        recorder.prepareForExit();
      }
      // Their dump must not wait for us, and a hook may be about to stop it.
      if (exiting && !recorder.hasOtherRecording() && !shutdown.awaitGamesHooks()) {
        live.weaving().catalog.notes().add(ShutdownHookWaiter.HOOKS_TOO_SLOW);
      }
      firstFailure.report(Ledger.failure());
      // After trouble the game has gone on without us, so the figures are not the final ones.
      live.publisher().writeAll((detaching || exiting) && !firstFailure.happened());
    } catch (Throwable e) {
      firstFailure.report(e);
    }
  }

  @Override
  public void recordingStopped() {
    if (finished.getAndSet(true)) {
      return;
    }
    try (recorder) {
      agentThread.requestStop();
      SessionParts live = parts;
      // A launcher that only starts the real game must not replace that game's recording.
      boolean wanted = live != null && (live.judge().sawPool() || !Files.exists(options.file()));
      if (wanted) {
        recorder.copy();
      }
      if (live != null && !firstFailure.happened()) {
        Console.print(
            live.publisher().summary()
                + (wanted ? ". Recording: " : ", so this was left as it is: ")
                + Text.plain(options.file().toString()));
      }
    } catch (Throwable e) {
      firstFailure.report(e);
    }
  }

  /** The game may be about to crash, so the file gets the finding before the game goes on. */
  private void printFinding(String text) {
    Console.print(text);
    agentThread.saveNow();
  }

  /** After trouble, or when someone else has stopped our recording, leaves the game alone. */
  private void agentThreadEnded(@Nullable Throwable cause) {
    firstFailure.report(cause);
    if (!shutdown.isInProgress()) {
      detach();
    }
  }
}
