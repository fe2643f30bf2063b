package dev.lifeguard.agent.record;

import dev.lifeguard.agent.catalog.CoverageNotes;
import dev.lifeguard.agent.judge.OperationListener;
import dev.lifeguard.agent.record.events.AcquireEvent;
import dev.lifeguard.agent.record.events.ChunkBackpressure;
import dev.lifeguard.agent.record.events.FindingEvent;
import dev.lifeguard.agent.record.events.NoteEvent;
import dev.lifeguard.agent.record.events.OperationEventWriter;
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
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import jdk.jfr.Event;
import jdk.jfr.FlightRecorder;
import jdk.jfr.FlightRecorderListener;
import jdk.jfr.Recording;
import jdk.jfr.RecordingState;
import org.jspecify.annotations.Nullable;

/**
 * Our JFR recording. JFR itself writes a file only at a clean exit, so its chunks are copied to the
 * user's file as they are flushed.
 *
 * <p>JFR calls us with its own lock held, so nothing here may take that lock while it holds ours.
 */
public final class Recorder implements FlightRecorderListener, Closeable {
  /** What JFR's own chunks may take on disk until we have copied them. */
  private static final long MIN_REPOSITORY_SIZE = 32 << 20;

  /** Hears of the recording's course. JFR would print on the game's stdout whatever it throws. */
  public interface Listener {
    /** A pool is in use. On a thread of the game's. */
    void firstOperation();

    /** A chunk has started or is about to end. With JFR's lock held. */
    void chunkBoundary();

    /** The last chunk is finished, and JFR still keeps it. */
    void recordingStopped();
  }

  /** What there is once JFR has started. */
  private record Started(Recording recording, Repository repository, SecretRedactor redactor) {}

  private final Path path;
  private final long maxSize;
  private final boolean everyOperation;
  private final Listener listener;
  private final Runnable onChunk;
  private final ChunkBackpressure backpressure;
  private final Flusher flusher = new Flusher();

  private volatile @Nullable Started started;
  private volatile @Nullable DiskSpaceReserve reserve;
  private volatile @Nullable StaleRepositoryCleaner repositoryCleaner;
  private volatile @Nullable RingFile file;
  private volatile boolean exiting;
  private boolean closed;

  /** What a chunk takes before anything has happened in it. */
  private long emptyChunkSize;

  public Recorder(Path path, long maxSize, boolean everyOperation, Listener listener) {
    this.path = path;
    this.maxSize = maxSize;
    this.everyOperation = everyOperation;
    this.listener = listener;
    onChunk = listener::chunkBoundary;
    backpressure = new ChunkBackpressure(everyOperation ? maxSize / 2 : Long.MAX_VALUE);
  }

  public OperationListener operations() {
    return new OperationEventWriter(backpressure, listener::firstOperation);
  }

  /** Starts recording. The calling thread is the one that must call {@link #updateFile}. */
  public void start() throws IOException {
    boolean alone = !FlightRecorder.isInitialized();
    Repository repository = new Repository();
    File folder = repository.folder();
    reserve =
        new DiskSpaceReserve(
            folder != null ? folder : new File(System.getProperty("java.io.tmpdir")));
    for (Class<? extends Event> type :
        List.of(
            PoolStatisticsEvent.class,
            SiteStatisticsEvent.class,
            FindingEvent.class,
            NoteEvent.class,
            AcquireEvent.class,
            ReleaseEvent.class,
            SweepEvent.class,
            RemovedEvent.class)) {
      FlightRecorder.register(type);
    }
    FlightRecorder.addPeriodicEvent(RunEvent.class, onChunk);
    // With no configuration it holds nothing but what is enabled here, and so no secrets.
    Recording ours = new Recording();
    started = new Started(ours, repository, SecretRedactor.forThisJvm());
    ours.setName("Lifeguard");
    ours.setMaxSize(Math.max(maxSize, MIN_REPOSITORY_SIZE));
    ours.enable("jdk.GarbageCollection");
    if (!everyOperation) {
      ours.enable(AcquireEvent.class).withStackTrace();
      ours.enable(ReleaseEvent.class).withStackTrace();
    }
    flusher.takeOver(ours);
    if (alone) {
      JfrLog.hideWarnings();
    }
    FlightRecorder.addListener(this);
    backpressure.setRotator(Thread.currentThread());
    ours.start();
    File made = repository.folder();
    repositoryCleaner =
        folder == null && made != null ? new StaleRepositoryCleaner(made.toPath()) : null;
  }

  public boolean hasFile() {
    return file != null;
  }

  /** Whether another recording is running in this JVM. */
  public boolean hasOtherRecording() {
    for (Recording other : FlightRecorder.getFlightRecorder().getRecordings()) {
      if (!isOurs(other) && other.getState() == RecordingState.RUNNING) {
        return true;
      }
    }
    return false;
  }

  /** Must come before anything that has JFR write. */
  public void requireSpace() throws IOException {
    Started live = started;
    File folder = live == null ? null : live.repository().folder();
    if (folder != null && !exiting) {
      // Systems empty their temporary folder; JFR makes its own again with the next chunk.
      DiskSpaceReserve.requireSpace(folder.getParentFile());
    }
  }

  /** Brings the file up to date, with {@code flush} to this moment. The first call replaces it. */
  public void updateFile(boolean flush, CoverageNotes notes) throws IOException {
    Started live = started;
    if (live == null) {
      return;
    }
    boolean first = file == null;
    long openChunk = flush || first ? flushAndCopy() : copy();
    if (exiting) {
      return;
    }
    if (openChunk > 0) {
      dropCopiedChunks(live.recording());
    }
    if (backpressure.isFull()
        || openChunk - emptyChunkSize > Math.max(maxSize / 4, emptyChunkSize)) {
      rotate(live.recording());
    }
    if (file != null && file.isTooLarge()) {
      notes.add("The recording outgrew maxsize, which is too small for a single chunk of it.");
    }
    if (first && repositoryCleaner != null && !hasOtherRecording()) {
      repositoryCleaner.markAndTidy();
    }
  }

  /** Copies what JFR has flushed. Returns the size of the open chunk. */
  public synchronized long copy() throws IOException {
    Started live = started;
    if (closed || live == null) {
      return 0;
    }
    // On a shutdown hook's thread, an interrupt from the game would close the file.
    boolean interrupted = Thread.interrupted();
    try {
      RingFile ring = file != null ? file : new RingFile(path, maxSize, live.redactor());
      file = ring;
      return live.repository().copyTo(ring);
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  /** JFR is about to write its last chunk, and will start no other. */
  public void prepareForExit() {
    exiting = true;
    backpressure.setRotator(null);
    if (reserve != null) {
      reserve.giveUp();
    }
  }

  /** Ends the recording. If it was running, the listener hears of that. */
  public void stop() {
    prepareForExit();
    Started live = started;
    if (live != null) {
      live.recording().close();
    }
  }

  /** Writes no more. */
  @Override
  public void close() throws IOException {
    prepareForExit();
    FlightRecorder.removeListener(this);
    FlightRecorder.removePeriodicEvent(onChunk);
    synchronized (this) {
      closed = true;
      if (file != null) {
        file.close();
      }
    }
  }

  @Override
  public void recordingStateChanged(Recording changed) {
    if (isOurs(changed) && changed.getState() == RecordingState.STOPPED) {
      listener.recordingStopped();
    } else if (!isOurs(changed)
        && changed.getState() == RecordingState.RUNNING
        && repositoryCleaner != null) {
      repositoryCleaner.unmark();
    }
  }

  private boolean isOurs(Recording recording) {
    return started != null && started.recording() == recording;
  }

  private synchronized long flushAndCopy() throws IOException {
    if (!closed) {
      flusher.flush();
    }
    return copy();
  }

  /** JFR keeps its newest finished chunk whatever the size, so none goes that we have not seen. */
  private void dropCopiedChunks(Recording ours) {
    try {
      ours.setMaxSize(1);
      ours.setMaxSize(Math.max(maxSize, MIN_REPOSITORY_SIZE));
    } catch (IllegalStateException closedMeanwhile) {
      // Then it keeps none.
    }
  }

  private void rotate(Recording ours) throws IOException {
    if (ours.getState() == RecordingState.RUNNING) {
      ours.copy(true).close();
    }
    boolean gameIsWaiting = backpressure.isFull();
    backpressure.chunkStarted();
    // With the game running again, the new chunk is not empty for long enough to be measured.
    emptyChunkSize = gameIsWaiting ? emptyChunkSize : flushAndCopy();
  }
}
