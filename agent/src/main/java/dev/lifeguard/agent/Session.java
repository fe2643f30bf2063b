package dev.lifeguard.agent;

import dev.lifeguard.agent.describe.PoolDescription;
import dev.lifeguard.agent.judge.Judge;
import dev.lifeguard.agent.judge.StrictLevel;
import dev.lifeguard.agent.ledger.Ledger;
import dev.lifeguard.agent.record.Publisher;
import dev.lifeguard.agent.record.Recorder;
import dev.lifeguard.agent.sites.Text;
import dev.lifeguard.agent.weave.Weaving;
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
  private final Keeper keeper;
  private final Trouble trouble;
  private final Shutdown shutdown = new Shutdown();
  private final AtomicBoolean finished = new AtomicBoolean();
  private volatile @Nullable Watch watch;
  private volatile @Nullable StrictLevel strict;
  private volatile boolean detaching;

  /** Starts JFR at once, on the keeper's thread, since it takes as long as all the rest. */
  Session(Options options, boolean attached) {
    this.options = options;
    this.attached = attached;
    trouble = new Trouble(options.file());
    recorder =
        new Recorder(
            options.file().toAbsolutePath(), options.maxSize(), options.everyOperation(), this);
    keeper = new Keeper(recorder, attached, this::keeperEnded);
    keeper.start();
  }

  void watch(Instrumentation instrumentation, Weaving weaving, List<PoolDescription> described)
      throws IOException, InterruptedException {
    Judge judge =
        new Judge(
            weaving,
            instrumentation::getObjectSize,
            this::printFinding,
            recorder.operations(),
            options.everyOperation());
    Publisher.Settings settings =
        new Publisher.Settings(options.level(), options.events(), options.quarantine(), attached);
    Publisher publisher = new Publisher(settings, judge, weaving, ProcessHandle.current().pid());
    keeper.awaitRecording();
    Watch started = new Watch(weaving, judge, publisher);
    watch = started;
    trouble.noteIn(weaving.notes);
    strict =
        options.strict() ? StrictLevel.start(judge, weaving, options.quarantine(), attached) : null;
    Ledger.start(judge, options.everyOperation() || options.strict());
    weaving.start(described);
    keeper.keep(started);
  }

  /** Undoes a start that failed, of which the caller tells the user. */
  void abandon() {
    trouble.wasTold();
    keeper.dismiss();
  }

  boolean isFinished() {
    return finished.get() || trouble.happened();
  }

  /** Finishes the recording and takes our code out. Returns what went wrong, or null. */
  synchronized @Nullable String detach() {
    Watch last = watch;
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
      watch = null;
      last.weaving().stop();
      Ledger.forget();
    }
    return trouble.message();
  }

  @Override
  public void firstOperation() {
    // Were the game killed now, it would leave no file, or an earlier run's would pass for its own.
    keeper.saveNow();
  }

  @Override
  public void chunkBoundary() {
    try {
      Watch live = watch;
      if (live == null) {
        return;
      }
      boolean exiting = shutdown.isUnderWay();
      if (exiting) {
        recorder.prepareForExit();
      }
      // Their dump must not wait for us, and a hook may be about to stop it.
      if (exiting && !recorder.hasCompany() && !shutdown.awaitGamesHooks()) {
        live.weaving().notes.add(Shutdown.HOOKS_TOO_SLOW);
      }
      trouble.tell(Ledger.failure());
      // After trouble the game has gone on without us, so the figures are not the final ones.
      live.publisher().writeAll((detaching || exiting) && !trouble.happened());
    } catch (Throwable e) {
      trouble.tell(e);
    }
  }

  @Override
  public void recordingStopped() {
    if (finished.getAndSet(true)) {
      return;
    }
    try (recorder) {
      keeper.dismiss();
      Watch live = watch;
      // A launcher that only starts the real game must not replace that game's recording.
      boolean wanted = live != null && (live.judge().sawPool() || !Files.exists(options.file()));
      if (wanted) {
        recorder.copy();
      }
      if (live != null && !trouble.happened()) {
        Console.print(
            live.publisher().summary()
                + (wanted ? ". Recording: " : ", so this was left as it is: ")
                + Text.plain(options.file().toString()));
      }
    } catch (Throwable e) {
      trouble.tell(e);
    }
  }

  /** The game may be about to crash, so the file gets the finding before the game goes on. */
  private void printFinding(String text) {
    Console.print(text);
    keeper.saveNow();
  }

  /** After trouble, or when someone else has stopped our recording, leaves the game alone. */
  private void keeperEnded(@Nullable Throwable cause) {
    trouble.tell(cause);
    if (!shutdown.isUnderWay()) {
      detach();
    }
  }
}
