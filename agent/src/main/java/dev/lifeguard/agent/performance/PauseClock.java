package dev.lifeguard.agent.performance;

import java.lang.ref.WeakReference;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Tells the frame timer for how long the garbage collector has paused the game since it last asked.
 *
 * <p>The JVM's counters load only after the first frame, and some runtimes lack them. Without them,
 * a cleared weak reference shows that a collection ran, and all of the time is put down to it.
 */
final class PauseClock implements LongUnaryOperator {
  private volatile @Nullable PauseCounters counters;
  private WeakReference<Object> clearedByCollection = new WeakReference<>(new Object());
  private long lastReading = -1;

  void use(@Nullable PauseCounters loaded) {
    counters = loaded;
  }

  @Override
  public long applyAsLong(long elapsed) {
    PauseCounters exact = counters;
    long before = lastReading;
    if (exact != null) {
      lastReading = exact.nanos();
    }
    if (before >= 0) {
      return lastReading - before;
    }
    if (!clearedByCollection.refersTo(null)) {
      return 0;
    }
    clearedByCollection = new WeakReference<>(new Object());
    // Counters that have just loaded at least give an upper bound.
    return exact == null ? elapsed : Math.min(elapsed, lastReading);
  }
}
