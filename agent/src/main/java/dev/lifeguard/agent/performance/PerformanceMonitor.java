package dev.lifeguard.agent.performance;

import dev.lifeguard.agent.catalog.Catalog;
import dev.lifeguard.agent.ledger.base.OwnCost;
import dev.lifeguard.agent.ledger.frame.FrameHooks;
import dev.lifeguard.agent.performance.events.FrameStatisticsEvent;
import dev.lifeguard.agent.performance.events.GamePackageEvent;
import dev.lifeguard.agent.performance.events.IntervalEvent;
import dev.lifeguard.agent.performance.events.LongFrameEvent;
import dev.lifeguard.agent.performance.events.OwnCollectionEvent;
import dev.lifeguard.agent.performance.events.SourceFileEvent;
import dev.lifeguard.agent.performance.frames.FrameMethod;
import dev.lifeguard.agent.performance.frames.FrameTimer;
import dev.lifeguard.agent.performance.frames.FrameWeaver;
import dev.lifeguard.agent.weave.Weaver;
import java.lang.instrument.Instrumentation;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import jdk.jfr.Event;
import jdk.jfr.FlightRecorder;
import jdk.jfr.Recording;
import org.jspecify.annotations.Nullable;

/**
 * Measures frames, garbage and collections for one session. Until a frame method loads or a
 * recording starts, it only looks at the classes that load.
 */
public final class PerformanceMonitor implements FrameCount {
  private static final long MIN_INTERVAL_NANOS = TimeUnit.MILLISECONDS.toNanos(200);

  private final Catalog catalog;
  private final @Nullable FrameMethod named;
  private final Runnable onFrameEnd;
  private final GameSources sources = new GameSources();
  private final PauseClock pauseClock = new PauseClock();
  private final AtomicReference<@Nullable FrameTimer> timer = new AtomicReference<>();
  private final CollectionTotals collections;
  private final PerformanceTransformer transformer;
  private @Nullable IntervalRecorder intervals;
  private @Nullable JdkEvents jdkEvents;
  private volatile @Nullable SampleJitter jitter;

  /**
   * @param named the option {@code frame}, or null for the built-in frame methods
   * @param onFrameEnd is called on the game's thread, and must not throw
   */
  public PerformanceMonitor(
      Instrumentation instrumentation,
      Weaver weaver,
      Catalog catalog,
      @Nullable FrameMethod named,
      boolean attached,
      Runnable onFrameEnd) {
    this.catalog = catalog;
    this.named = named;
    collections = new CollectionTotals(!attached);
    this.onFrameEnd = onFrameEnd;
    FrameWeaver frames = new FrameWeaver(named == null ? FrameMethod.BUILT_IN : List.of(named));
    transformer =
        new PerformanceTransformer(
            instrumentation, weaver, catalog, frames, sources, this::startTimer);
  }

  public void start() {
    OwnCollections.countIn(collections);
    transformer.install();
  }

  /** Takes our code out of the game. */
  public void stop() {
    FrameHooks.setListener(null);
    OwnCollections.countIn(null);
    OwnCost.countIn(null);
    transformer.uninstall();
  }

  @Override
  public boolean awaitsFirstFrame() {
    return timer.get() != null && frames() == 0;
  }

  @Override
  public boolean isUnpaced() {
    FrameTimer current = timer.get();
    return current != null && current.isUnpaced();
  }

  @Override
  public long frames() {
    FrameTimer current = timer.get();
    return current == null ? 0 : current.count();
  }

  /** Adds a note if the option {@code frame} has had no effect. For the end of the run. */
  public void noteIfNoFrameWasTimed() {
    if (named != null && frames() == 0) {
      String reason =
          timer.get() == null
              ? " names no method of a class that was loaded. Give the class with its package."
              : " was never called, or never returned. Name a method that runs once for each frame.";
      catalog.notes().add("No frame was timed: frame=" + named + reason);
    }
  }

  /** Starts counting. It comes just before JFR starts, so that the time which that takes counts. */
  public synchronized void startCounters() {
    pauseClock.use(collections.counters());
    intervals = new IntervalRecorder(timer.get(), collections, catalog.notes());
  }

  /** Adds our events and the JDK's to a recording that is about to start. */
  public void configure(Recording recording) {
    for (Class<? extends Event> type :
        List.of(
            IntervalEvent.class,
            FrameStatisticsEvent.class,
            LongFrameEvent.class,
            OwnCollectionEvent.class,
            GamePackageEvent.class,
            SourceFileEvent.class)) {
      FlightRecorder.register(type);
    }
    JdkEvents.enable(recording);
    jdkEvents = new JdkEvents(recording);
  }

  /** For the agent's thread, several times a second while the recording runs. */
  public void step(long jdkBytesInFile) {
    IntervalEvent written = write(false);
    if (jitter == null && frames() > 0) {
      jitter = SampleJitter.forThisJvm();
    }
    // Outside our lock, since JFR holds its own when it calls writeAll.
    if (written != null && jdkEvents != null) {
      jdkEvents.adjust(written, jdkBytesInFile);
    }
  }

  /** Writes the figures up to this moment, and all that a chunk needs to stand alone. */
  public void writeAll() {
    write(true);
  }

  private synchronized @Nullable IntervalEvent write(boolean all) {
    if (intervals == null || (!all && intervals.elapsed() < MIN_INTERVAL_NANOS)) {
      return null;
    }

    sources.write(all);
    return intervals.write(timer.get(), all);
  }

  private void frameEnded() {
    SampleJitter current = jitter;
    if (current != null) {
      current.frameEnded();
    }
    onFrameEnd.run();
  }

  private void startTimer() {
    if (timer.get() == null) {
      FrameTimer created =
          new FrameTimer(System::nanoTime, pauseClock, OwnCost::takeNanos, this::frameEnded);
      if (timer.compareAndSet(null, created)) {
        FrameHooks.setListener(created);
      }
    }
  }
}
