package dev.lifeguard.agent.record.events;

import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a chunk from outgrowing the file's limit, which only {@code events=all} is fast enough to
 * do. The file can drop nothing less than a chunk, so the game waits for the next one to start.
 */
public final class ChunkBackpressure {
  private static final long MAX_WAIT_NANOS = 2_000_000_000L;

  private final long chunkLimit;
  private final AtomicLong written = new AtomicLong();
  private volatile @Nullable Thread rotator;

  /** The last wait ran out, so nobody waits again until a chunk has started. */
  private volatile boolean timedOut;

  public ChunkBackpressure(long chunkLimit) {
    this.chunkLimit = chunkLimit;
  }

  /** The thread that starts new chunks, or null once none will. */
  public void setRotator(@Nullable Thread thread) {
    rotator = thread;
  }

  public boolean isFull() {
    return written.get() > chunkLimit;
  }

  public void chunkStarted() {
    written.set(0);
    timedOut = false;
  }

  /** Returns whether an event of this size may be written. */
  boolean admit(int bytes) {
    return written.addAndGet(bytes) <= chunkLimit || awaitNextChunk();
  }

  private boolean awaitNextChunk() {
    if (!timedOut && rotator != null) {
      LockSupport.unpark(rotator);
      timedOut = !BoundedWait.until(() -> !isFull() || rotator == null, MAX_WAIT_NANOS);
    }
    return !isFull();
  }
}
