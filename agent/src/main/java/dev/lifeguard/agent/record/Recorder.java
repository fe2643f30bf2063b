package dev.lifeguard.agent.record;

import dev.lifeguard.agent.jdk.JdkInternal;
import dev.lifeguard.agent.record.events.AcquireEvent;
import dev.lifeguard.agent.record.events.ChunkBackpressure;
import dev.lifeguard.agent.record.events.FindingDetailsEvent;
import dev.lifeguard.agent.record.events.FindingSummaryEvent;
import dev.lifeguard.agent.record.events.MisuseEvent;
import dev.lifeguard.agent.record.events.NoteEvent;
import dev.lifeguard.agent.record.events.PoolCallsEvent;
import dev.lifeguard.agent.record.events.PoolSampleEvent;
import dev.lifeguard.agent.record.events.PoolStatisticsEvent;
import dev.lifeguard.agent.record.events.ReleaseEvent;
import dev.lifeguard.agent.record.events.RemovedEvent;
import dev.lifeguard.agent.record.events.RunEvent;
import dev.lifeguard.agent.record.events.SiteStatisticsEvent;
import dev.lifeguard.agent.record.events.SweepEvent;
import dev.lifeguard.agent.record.file.DiskSpaceReserve;
import dev.lifeguard.agent.record.file.Repository;
import dev.lifeguard.agent.record.file.RingFile;
import dev.lifeguard.agent.record.file.SecretRedactor;
import dev.lifeguard.agent.record.file.StaleRepositoryCleaner;
import dev.lifeguard.agent.record.file.TargetFile;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import jdk.jfr.Event;
import jdk.jfr.FlightRecorder;
import jdk.jfr.FlightRecorderListener;
import jdk.jfr.Recording;
import jdk.jfr.RecordingState;
import org.jspecify.annotations.Nullable;

/**
 * Runs our JFR recording. JFR itself writes a file only at a clean exit, so its chunks are copied
 * to the user's file as they are flushed. Creating a recorder initialises JFR.
 *
 * <p>JFR calls us with its own lock held, so nothing here may take that lock while it holds ours.
 */
public final class Recorder implements FlightRecorderListener, Closeable {
  private static final String NAME = "Lifeguard";

  /** What JFR's own chunks may take on disk until we have copied them. */
  private static final long MIN_REPOSITORY_SIZE = 32 << 20;

  private static final int LOG_WARNINGS = 4;
  private static final int LOG_NOTHING = 6;

  /** Callbacks from JFR, with its lock held. It would print on stdout whatever they throw. */
  public interface Listener {
    /** A chunk has started or is about to end. */
    void chunkBoundary();

    /** The recording cannot go on, or someone else has stopped it. */
    void failed(Throwable cause);
  }

  private final TargetFile target;
  private final long maxSize;
  private final ChunkBackpressure backpressure;
  private final Listener listener;
  private final Runnable onChunk;
  private final Repository repository = new Repository();
  private final DiskSpaceReserve reserve;
  private final Recording recording;

  private volatile @Nullable StaleRepositoryCleaner repositoryCleaner;
  private volatile boolean closing;
  private @Nullable RingFile file;
  private volatile boolean lastChunkCopied;

  /** The file ends before the run did, and the last chunk could not say so. */
  private volatile boolean stoppedEarly;

  /** What a chunk takes before anything has happened in it. */
  private long emptyChunkSize;

  Recorder(TargetFile target, long maxSize, ChunkBackpressure backpressure, Listener listener)
      throws IOException {
    this.target = target;
    this.maxSize = maxSize;
    this.backpressure = backpressure;
    this.listener = listener;
    onChunk = listener::chunkBoundary;
    File folder = repository.folder();
    reserve =
        new DiskSpaceReserve(
            folder != null ? folder : new File(System.getProperty("java.io.tmpdir")));
    if (!FlightRecorder.isInitialized()) {
      FlightRecorder.getFlightRecorder();
      hideJfrWarnings();
    }
    for (Class<? extends Event> type :
        List.of(
            RunEvent.class,
            PoolStatisticsEvent.class,
            PoolSampleEvent.class,
            SiteStatisticsEvent.class,
            PoolCallsEvent.class,
            FindingSummaryEvent.class,
            FindingDetailsEvent.class,
            MisuseEvent.class,
            NoteEvent.class,
            AcquireEvent.class,
            ReleaseEvent.class,
            SweepEvent.class,
            RemovedEvent.class)) {
      FlightRecorder.register(type);
    }

    // With no configuration it holds nothing but what is enabled here, and so no secrets.
    recording = new Recording();
    recording.setName(NAME);
    recording.setMaxSize(Math.max(maxSize, MIN_REPOSITORY_SIZE));

    recording.enable(SweepEvent.class).withoutStackTrace();
    disablePeriodicFlush();
  }

  /** Whether a recording that is not ours is running in this JVM. */
  public static boolean hasOtherRecording() {
    for (Recording other : FlightRecorder.getFlightRecorder().getRecordings()) {
      if (!other.getName().equals(NAME) && other.getState() == RecordingState.RUNNING) {
        return true;
      }
    }
    return false;
  }

  /** Starts recording. The calling thread is the one that must call {@link #updateFile}. */
  void start(Consumer<Recording> addEvents) {
    addEvents.accept(recording);
    boolean createsRepository = repository.folder() == null;
    FlightRecorder.addPeriodicEvent(RunEvent.class, onChunk);
    FlightRecorder.addListener(this);
    backpressure.setRotator(Thread.currentThread());
    // Java 17 remembers the strings of a recording that has ended, and would not write them again.
    JdkInternal.JFR_RESET_STRINGS.invoke(null);
    recording.start();
    File folder = repository.folder();
    if (createsRepository && folder != null) {
      repositoryCleaner = new StaleRepositoryCleaner(folder.toPath());
    }
  }

  /** Until this call our events have no stack trace, since it would be the agent's own. */
  void enableStackTraces(boolean alsoForOperations) {
    recording.enable(SweepEvent.class).withStackTrace();
    if (alsoForOperations) {
      recording.enable(AcquireEvent.class).withStackTrace();
      recording.enable(ReleaseEvent.class).withStackTrace();
    }
  }

  synchronized boolean hasFile() {
    return file != null && file.hasData();
  }

  synchronized long jdkBytesCopied() {
    return file == null ? 0 : file.jdkBytesCopied();
  }

  synchronized boolean isFileTooLarge() {
    return file != null && file.isTooLarge();
  }

  /** Must come before anything that makes JFR write. */
  void requireSpace() throws IOException {
    File folder = repository.folder();
    if (folder != null) {
      // Systems empty their temporary folder; JFR makes its own again with the next chunk.
      DiskSpaceReserve.requireSpace(folder.getParentFile());
    }
  }

  /** Copies what JFR has flushed to the file; with {@code flush}, all events up to this moment. */
  void updateFile(boolean flush) throws IOException {
    boolean first = !hasFile();
    long openChunk = flush || first ? flushAndCopy() : copy();
    if (openChunk > 0) {
      dropCopiedChunks();
    }
    if (backpressure.isFull()
        || openChunk - emptyChunkSize > Math.max(maxSize / 4, emptyChunkSize)) {
      rotate();
    }
    if (first && repositoryCleaner != null && !hasOtherRecording()) {
      repositoryCleaner.markAndRemoveStale();
    }
  }

  /** Stops the recording, which ends its last chunk, and copies that. */
  @Override
  public void close() throws IOException {
    closing = true;
    backpressure.setRotator(null);
    reserve.release();
    try {
      recording.close();
    } finally {
      FlightRecorder.removeListener(this);
      FlightRecorder.removePeriodicEvent(onChunk);
      closeFile();
    }
  }

  @Override
  public void recordingStateChanged(Recording changed) {
    if (changed == recording && changed.getState() == RecordingState.STOPPED) {
      copyLastChunk();
    } else if (changed != recording
        && changed.getState() == RecordingState.RUNNING
        && repositoryCleaner != null) {
      repositoryCleaner.unmark();
    }
  }

  /** JFR deletes the chunks when the recording is closed, which may follow at once. */
  private void copyLastChunk() {
    // This may be a thread of the game's, and its interrupt would close our file.
    boolean interrupted = Thread.interrupted();
    try {
      copy();
      if (!closing) {
        stoppedEarly = true;
        listener.failed(new WatchingStopped("someone else stopped the recording"));
      }
    } catch (Throwable e) {
      stoppedEarly = true;
      listener.failed(e);
    } finally {
      lastChunkCopied = true;
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  /** Returns the size of the open chunk. */
  private synchronized long copy() throws IOException {
    if (lastChunkCopied) {
      return 0;
    } else if (file == null) {
      file = new RingFile(target, maxSize, SecretRedactor.forThisJvm());
    }
    file.restoreIfDeleted();
    return repository.copyTo(file);
  }

  private synchronized long flushAndCopy() throws IOException {
    Object metadata = JdkInternal.JFR_METADATA.invoke(null);
    if (!lastChunkCopied && metadata != null) {
      JdkInternal.JFR_FLUSH.invoke(metadata);
    }
    return copy();
  }

  private synchronized void closeFile() throws IOException {
    lastChunkCopied = true;
    try (repository;
        RingFile open = file) {
      if (open != null && stoppedEarly) {
        open.markStoppedEarly();
      }
    }
  }

  /** We flush, so that JFR writes nothing before we have seen that the disk has room. */
  private void disablePeriodicFlush() {
    Object state = JdkInternal.JFR_RECORDING_STATE.get(recording);
    if (state != null
        && JdkInternal.JFR_METADATA.isPresent()
        && JdkInternal.JFR_FLUSH.isPresent()) {
      JdkInternal.JFR_FLUSH_INTERVAL.invoke(state, Duration.ofDays(1));
    }
  }

  /** JFR logs to the game's stdout, as when the heap is full or a chunk was deleted. -Xlog wins. */
  private static void hideJfrWarnings() {
    for (JdkInternal tag : List.of(JdkInternal.JFR_LOG, JdkInternal.JFR_SYSTEM_LOG)) {
      Object log = tag.get(null);
      if (log != null && Integer.valueOf(LOG_WARNINGS).equals(JdkInternal.JFR_LOG_LEVEL.get(log))) {
        JdkInternal.JFR_LOG_LEVEL.set(log, LOG_NOTHING);
      }
    }
  }

  /** JFR keeps its newest finished chunk whatever the size, so none goes that we have not seen. */
  private void dropCopiedChunks() {
    try {
      recording.setMaxSize(1);
      recording.setMaxSize(Math.max(maxSize, MIN_REPOSITORY_SIZE));
    } catch (IllegalStateException closedMeanwhile) {
      // Then it keeps none.
    }
  }

  private void rotate() throws IOException {
    if (recording.getState() == RecordingState.RUNNING) {
      recording.copy(true).close();
    }
    boolean gameIsWaiting = backpressure.isFull();
    backpressure.chunkStarted();
    // With the game running again, the new chunk is not empty for long enough to be measured.
    emptyChunkSize = gameIsWaiting ? emptyChunkSize : flushAndCopy();
  }
}
