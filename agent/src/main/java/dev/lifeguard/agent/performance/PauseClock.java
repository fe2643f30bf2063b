package dev.lifeguard.agent.performance;

import java.lang.ref.WeakReference;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Tells the frame timer for how long the garbage collector has paused the game since it last asked.
 *
 * <p>The JVM's counters load only after the first frame, and until then no pause is known. In a
 * runtime that lacks them, a cleared weak reference shows that a collection ran, and all of the
 * time is put down to it.
 */
final class PauseClock implements LongUnaryOperator {
  private volatile @Nullable PauseCounters counters;
  private volatile boolean lacksCounters;
  private WeakReference<Object> clearedByCollection = new WeakReference<>(new Object());
  private long lastReading = -1;

  /** {@code loaded} is null in a runtime that lacks the counters. */
  void use(@Nullable PauseCounters loaded) {
    counters = loaded;
    lacksCounters = loaded == null;
  }

  @Override
  public long applyAsLong(long elapsed) {
    PauseCounters exact = counters;
    if (exact != null) {
      long before = lastReading;
      lastReading = exact.nanos();
      return before < 0 ? 0 : lastReading - before;
    }
    if (!clearedByCollection.refersTo(null)) {
      return 0;
    }
    clearedByCollection = new WeakReference<>(new Object());
    return lacksCounters ? elapsed : 0;
  }
}
