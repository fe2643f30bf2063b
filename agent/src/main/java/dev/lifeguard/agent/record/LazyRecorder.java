package dev.lifeguard.agent.record;

import dev.lifeguard.agent.catalog.Catalog;
import dev.lifeguard.agent.catalog.CoverageNotes;
import dev.lifeguard.agent.catalog.StackReader;
import dev.lifeguard.agent.jdk.JdkInternal;
import dev.lifeguard.agent.judge.OperationListener;
import dev.lifeguard.agent.record.events.ChunkBackpressure;
import dev.lifeguard.agent.record.events.OperationEventWriter;
import dev.lifeguard.agent.record.events.OperationQueue;
import dev.lifeguard.agent.record.file.TargetFile;
import java.io.IOException;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import jdk.jfr.Recording;
import org.jspecify.annotations.Nullable;

/**
 * A {@link Recorder} that does not touch JFR until it is started. Starting JFR takes a few tenths
 * of a second, and makes the JDK read settings that the game may not have set yet.
 */
public final class LazyRecorder {
  /** How many sampled operations may wait for JFR before the game has to. */
  private static final int MAX_QUEUED_OPERATIONS = 20_000;

  private final TargetFile target;
  private final long maxSize;
  private final boolean everyOperation;
  private final CoverageNotes notes;
  private final StackReader stacks;
  private final OperationQueue operations;
  private final ReadOnceSettings settings = new ReadOnceSettings();
  private @Nullable Recorder recorder;
  private volatile boolean running;

  /**
   * @param onFirstOperation is called on the game's thread, and must not block it
   * @param awaitStart has {@link #start} called at once, and returns whether that was in time
   */
  public LazyRecorder(
      TargetFile target,
      long maxSize,
      boolean everyOperation,
      Catalog catalog,
      Runnable onFirstOperation,
      BooleanSupplier awaitStart) {
    this.target = target;
    this.maxSize = maxSize;
    this.everyOperation = everyOperation;
    notes = catalog.notes();
    // Whoever asks for every event wants each one's true time and thread, so none is queued.
    int capacity = everyOperation ? 0 : MAX_QUEUED_OPERATIONS;
    stacks = new StackReader(catalog.sites());
    operations = new OperationQueue(capacity, stacks, onFirstOperation, awaitStart);
  }

  public OperationListener operations() {
    return operations;
  }

  /** Whether {@link #start} has succeeded. Any thread may ask. */
  public boolean isRunning() {
    return running;
  }

  /** Starts JFR. This and the methods below are for the agent's thread only. */
  public void start(Recorder.Listener listener, Consumer<Recording> addEvents) throws IOException {
    JdkInternal.notesOnMissing().forEach(notes::add);
    ChunkBackpressure backpressure =
        new ChunkBackpressure(everyOperation ? maxSize / 2 : Long.MAX_VALUE);
    settings.beforeJfrStarts();
    Recorder started = new Recorder(target, maxSize, backpressure, listener);
    recorder = started;
    started.start(addEvents);
    settings.afterJfrStarted();
    operations.drainTo(
        new OperationEventWriter(backpressure, stacks, everyOperation),
        () -> started.enableStackTraces(!everyOperation));
    running = true;
  }

  public boolean hasFile() {
    return recorder != null && recorder.hasFile();
  }

  /** How much the JDK's events and JFR's stacks have added to the file. */
  public long jdkBytesCopied() {
    return recorder == null ? 0 : recorder.jdkBytesCopied();
  }

  /** Must come before events are written. */
  public void requireSpace() throws IOException {
    if (recorder != null) {
      recorder.requireSpace();
    }
  }

  /** Copies what JFR has flushed to the file; with {@code flush}, all events up to this moment. */
  public void updateFile(boolean flush) throws IOException {
    if (recorder != null) {
      operations.writeQueued();
      recorder.updateFile(flush);
      settings.noteLateChanges(notes);
      if (recorder.isFileTooLarge()) {
        notes.add("The recording outgrew maxsize, which is too small for a single chunk of it.");
      }
    }
  }

  /** Finishes the file, if JFR was started. */
  public void close() throws IOException {
    if (recorder != null) {
      settings.noteLateChanges(notes);
      try {
        operations.writeQueued();
      } finally {
        recorder.close();
      }
    }
  }
}
