package dev.lifeguard.agent.judge.leak;

import java.lang.ref.WeakReference;
import java.util.concurrent.TimeUnit;

/**
 * Asks for the garbage collection that confirms a leak, and backs off when one confirms nothing.
 */
final class ConfirmingCollection {
  private static final long FIRST_DELAY_NANOS = TimeUnit.SECONDS.toNanos(2);
  private static final int DELAY_FACTOR = 4;
  private static final int MAX_TRIES = 3;

  private final Runnable collectGarbage;
  private boolean available = true;
  private boolean failedBefore;
  private long delayNanos;
  private long lastNanos;

  ConfirmingCollection(Runnable collectGarbage) {
    this.collectGarbage = collectGarbage;
  }

  /** False once the JVM has ignored a request, as with {@code -XX:+DisableExplicitGC}. */
  boolean isAvailable() {
    return available;
  }

  boolean isBackingOff(long nowNanos) {
    return delayNanos > 0 && nowNanos - lastNanos < delayNanos;
  }

  /** Returns whether the JVM collected. */
  boolean run() {
    WeakReference<Object> canary = new WeakReference<>(new Object());
    // Before Java 22, a request is skipped while any thread is in a JNI critical section.
    for (int tries = 0; available && tries < MAX_TRIES && !canary.refersTo(null); tries++) {
      collectGarbage.run();
    }
    available = available && canary.refersTo(null);
    return available;
  }

  void provedNothing(long nowNanos) {
    // The JVM itself can hold an object for a moment, so the first failure causes no delay.
    if (failedBefore) {
      delayNanos = delayNanos == 0 ? FIRST_DELAY_NANOS : delayNanos * DELAY_FACTOR;
    }
    failedBefore = true;
    lastNanos = nowNanos;
  }
}
