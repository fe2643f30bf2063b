package dev.lifeguard.agent.record;

import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a chunk from outgrowing the file's limit, which only {@code events=all} is fast enough to
 * do. The file can drop nothing less than a chunk, so the game waits for the next one to start.
 */
final class Pace {
  private static final long MAX_WAIT_NANOS = 2_000_000_000L;
  private static final long POLL_NANOS = 200_000;

  private final long chunkLimit;

  /** Threads may race on this; the limit leaves room for that. */
  private long written;

  private volatile boolean full;
  private volatile @Nullable Thread rotator;

  Pace(long chunkLimit) {
    this.chunkLimit = chunkLimit;
  }

  /** The thread that starts new chunks, or null once none will. */
  void setRotator(@Nullable Thread thread) {
    rotator = thread;
  }

  boolean isFull() {
    return full;
  }

  void chunkStarted() {
    written = 0;
    full = false;
  }

  void wrote(int bytes) {
    written += bytes;
    if (written > chunkLimit) {
      full = true;
      LockSupport.unpark(rotator);
      long start = System.nanoTime();
      while (full && rotator != null && System.nanoTime() - start < MAX_WAIT_NANOS) {
        LockSupport.parkNanos(POLL_NANOS);
      }
      written = 0;
    }
  }
}
