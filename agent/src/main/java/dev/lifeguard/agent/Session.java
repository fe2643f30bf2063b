package dev.lifeguard.agent;

import dev.lifeguard.agent.describe.PoolDescription;
import dev.lifeguard.agent.judge.Judge;
import dev.lifeguard.agent.ledger.Ledger;
import dev.lifeguard.agent.record.Publisher;
import dev.lifeguard.agent.record.Recorder;
import dev.lifeguard.agent.sites.Text;
import dev.lifeguard.agent.weave.Weaving;
import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.nio.file.Files;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** One stretch of watching, from launch or attach to exit or detach, with its one thread. */
final class Session {
  private static final long STEP_NANOS = TimeUnit.MILLISECONDS.toNanos(250);
  private static final long SECOND_NANOS = TimeUnit.SECONDS.toNanos(1);

  /** A survey of a large game waits this many times its own cost, to leave the cores to it. */
  private static final int SURVEY_REST = 30;

  private final Options options;
  private final Recorder recorder;
  private final Thread thread;
  private final CompletableFuture<Boolean> recording = new CompletableFuture<>();
  private final CompletableFuture<Boolean> watching = new CompletableFuture<>();
  private final AtomicBoolean finished = new AtomicBoolean();
  private volatile @Nullable Parts parts;
  private volatile boolean ending;
  private volatile @Nullable String trouble;

  private record Parts(Weaving weaving, Judge judge, Publisher publisher) {}

  /** Starts JFR at once, on another thread, since it takes as long as all the rest. */
  Session(Options options) {
    this.options = options;
    recorder =
        new Recorder(options.file().toAbsolutePath(), options.maxSize(), options.everyOperation());
    // JFR's threads take after this one, so none of them is in a group or loader of the game's.
    thread = new Thread(systemGroup(), this::run, "Lifeguard", 0, false);
    thread.setDaemon(true);
    thread.setContextClassLoader(null);
    thread.start();
  }

  void watch(
      Instrumentation instrumentation,
      Weaving weaving,
      List<PoolDescription> described,
      boolean attached)
      throws IOException {
    try {
      Judge judge =
          new Judge(
              weaving,
              instrumentation::getObjectSize,
              Console::print,
              recorder.operations(),
              options.everyOperation());
      Publisher.Settings settings =
          new Publisher.Settings(options.level(), options.events(), options.quarantine(), attached);
      Publisher publisher = new Publisher(settings, judge, weaving, ProcessHandle.current().pid());
      recording.join();
      parts = new Parts(weaving, judge, publisher);
      Ledger.start(judge, options.everyOperation());
      weaving.start(described);
      watching.complete(true);
    } catch (CompletionException e) {
      throw new IOException(Objects.requireNonNullElse(e.getCause(), e).getMessage(), e);
    } finally {
      watching.complete(false);
    }
  }

  boolean isFinished() {
    return finished.get();
  }

  /**
   * Finishes the recording and takes our code out of the game. Returns what went wrong, or null.
   */
  @Nullable String detach() {
    Ledger.stop();
    ending = true;
    recorder.stop();
    finish();
    Parts live = parts;
    if (live != null) {
      live.weaving().stop();
    }
    Ledger.forget();
    return trouble;
  }

  void abandon() {
    watching.complete(false);
  }

  private void run() {
    try {
      recorder.start(this::onChunk, this::finish);
      recording.complete(true);
    } catch (Throwable e) {
      recording.completeExceptionally(e);
    }
    try {
      Parts live = watching.join() ? parts : null;
      if (live != null) {
        keepUp(live);
      }
    } catch (IOException e) {
      giveUp(cannotWrite(e));
    } catch (Throwable e) {
      giveUp("Stopped watching after an error: " + e + ". The game runs on.");
    }
    stopQuietly();
  }

  private void keepUp(Parts live) throws IOException {
    long nextSecond = System.nanoTime() + SECOND_NANOS;
    long nextSurvey = nextSecond;
    while (!finished.get()) {
      LockSupport.parkNanos(recorder.isBehind() ? 0 : STEP_NANOS);
      // Some games interrupt every thread, which would close our file and end each wait at once.
      Thread.interrupted();
      Throwable failure = Ledger.failure();
      if (failure != null) {
        giveUp("Stopped watching after an error: " + failure + ". The game runs on.");
        return;
      }
      long now = System.nanoTime();
      if (now - nextSecond >= 0) {
        nextSecond = now + SECOND_NANOS;
        live.judge().secondPassed();
        live.weaving().loaded.updateSuspects();
      }
      try {
        if (now - nextSurvey >= 0) {
          live.publisher().update();
          nextSurvey =
              now
                  + Math.max(
                      SECOND_NANOS - STEP_NANOS / 2, SURVEY_REST * (System.nanoTime() - now));
        }
        if (live.judge().sawPool() && !isShuttingDown()) {
          recorder.keepUp();
        }
      } catch (OutOfMemoryError gamesOwn) {
        // The game may recover, and if it dies, the last figures are written as it exits.
      }
    }
  }

  /** Runs inside JFR, which would print what it throws on the game's stdout. */
  private void onChunk() {
    try {
      Parts live = parts;
      if (live != null) {
        Throwable failure = Ledger.failure();
        if (failure != null) {
          giveUp("Stopped watching after an error: " + failure + ". The game runs on.");
        }
        live.publisher().writeAll(ending || isShuttingDown());
      }
    } catch (Throwable e) {
      giveUp("Could not record the figures: " + e);
    }
  }

  /** The last chunk is finished. */
  private void finish() {
    Parts live = parts;
    if (finished.getAndSet(true)) {
      return;
    }
    try {
      // A launcher that only starts the real game must not replace that game's recording.
      boolean wanted = live != null && (live.judge().sawPool() || !Files.exists(options.file()));
      if (wanted) {
        recorder.copy();
      }
      if (live != null && trouble == null) {
        Console.print(
            live.publisher().summary()
                + (wanted ? ". Recording: " : ", so this was left as it is: ")
                + Text.plain(options.file().toString()));
      }
      recorder.close();
    } catch (IOException e) {
      giveUp(cannotWrite(e));
    } catch (Throwable e) {
      giveUp("Could not finish the recording: " + e);
    }
  }

  /** After trouble, or when someone else has stopped our recording, leaves the game alone. */
  private void stopQuietly() {
    try {
      if (!ending && !isShuttingDown()) {
        detach();
      }
    } catch (Throwable e) {
      giveUp("Could not stop watching: " + e);
    }
  }

  /** Only the first trouble is told: the game's output gets one line. */
  private synchronized void giveUp(String message) {
    Parts live = parts;
    if (trouble == null && live != null) {
      trouble = Text.plain(message);
      live.weaving().notes.add(message);
      Console.print(trouble);
    }
  }

  private String cannotWrite(IOException cause) {
    return "Cannot write " + options.file() + ": " + cause + ". The game runs on, unwatched.";
  }

  private boolean isShuttingDown() {
    try {
      Runtime.getRuntime().removeShutdownHook(thread);
      return false;
    } catch (IllegalStateException inProgress) {
      return true;
    }
  }

  private static ThreadGroup systemGroup() {
    ThreadGroup group = Thread.currentThread().getThreadGroup();
    while (group.getParent() != null) {
      group = group.getParent();
    }
    return group;
  }
}
