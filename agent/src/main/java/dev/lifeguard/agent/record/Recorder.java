package dev.lifeguard.agent.record;

import dev.lifeguard.agent.judge.Operations;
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
 */
public final class Recorder implements FlightRecorderListener {
  /** What JFR's own chunks may take on disk until we have copied them. */
  private static final long MIN_REPOSITORY_SIZE = 32 << 20;

  private final Path path;
  private final long maxSize;
  private final boolean everyOperation;
  private final Pace pace;

  private @Nullable Recording recording;
  private @Nullable Repository repository;
  private @Nullable Scrubber scrubber;
  private @Nullable RingFile file;
  private @Nullable Runnable onChunk;
  private Runnable onStop = () -> {};
  private boolean closed;

  public Recorder(Path path, long maxSize, boolean everyOperation) {
    this.path = path;
    this.maxSize = maxSize;
    this.everyOperation = everyOperation;
    pace = new Pace(everyOperation ? maxSize / 2 : Long.MAX_VALUE);
  }

  public Operations operations() {
    return new OperationEvents(pace);
  }

  /**
   * Starts recording. The calling thread is the one that must call {@link #keepUp}.
   *
   * @param onChunk runs at the start and end of each chunk, with JFR's lock held
   * @param onStop runs once the last chunk is finished, while JFR still keeps it
   */
  public void start(Runnable onChunk, Runnable onStop) throws IOException {
    repository = new Repository();
    repository.requireSpace();
    this.onChunk = onChunk;
    this.onStop = onStop;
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
    recording = ours;
    scrubber = new Scrubber();
    ours.setName("Lifeguard");
    ours.setMaxSize(Math.max(maxSize, MIN_REPOSITORY_SIZE));
    ours.enable("jdk.GarbageCollection");
    if (!everyOperation) {
      ours.enable(AcquireEvent.class).withStackTrace();
      ours.enable(ReleaseEvent.class).withStackTrace();
    }
    FlightRecorder.addListener(this);
    pace.setRotator(Thread.currentThread());
    ours.start();
  }

  /** Whether a game's thread is waiting for {@link #keepUp}. */
  public boolean isBehind() {
    return pace.isFull();
  }

  /** Brings the file up to date. The first call replaces what was there. */
  public void keepUp() throws IOException {
    // A new chunk flushes the old, so the file is a whole recording from the start.
    if (file == null || pace.isFull()) {
      rotate();
    }
    if (copy() > maxSize / 4) {
      rotate();
    }
    if (repository != null) {
      repository.requireSpace();
    }
  }

  /** Copies what JFR has flushed. Returns the size of the open chunk. */
  public synchronized long copy() throws IOException {
    if (closed || repository == null || scrubber == null) {
      return 0;
    }
    if (file == null) {
      file = new RingFile(path, maxSize, scrubber);
    }
    return repository.copyTo(file);
  }

  /** Ends the recording, which runs {@code onChunk} and {@code onStop} if it was running. */
  public void stop() {
    if (recording != null) {
      recording.close();
    }
  }

  /** Writes no more. */
  public void close() throws IOException {
    pace.setRotator(null);
    FlightRecorder.removeListener(this);
    if (onChunk != null) {
      FlightRecorder.removePeriodicEvent(onChunk);
    }
    synchronized (this) {
      closed = true;
      if (file != null) {
        file.close();
      }
    }
  }

  @Override
  public void recordingStateChanged(Recording changed) {
    if (changed == recording && changed.getState() == RecordingState.STOPPED) {
      onStop.run();
    }
  }

  private void rotate() {
    if (recording != null && recording.getState() == RecordingState.RUNNING) {
      recording.copy(true).close();
    }
    pace.chunkStarted();
  }
}
