package dev.lifeguard.agent.ledger.objects;

import java.util.concurrent.atomic.AtomicInteger;

/**
 * An object state that shares no cache line with the next. A collection lays states side by side,
 * whichever threads use them, and those threads would then keep taking the lines from each other.
 */
@SuppressWarnings("UnusedVariable")
final class PaddedObjectState extends ObjectState {
  /** More would not stay in a core's cache anyway. */
  private static final int LIMIT = 1 << 14;

  private static final AtomicInteger ALIVE = new AtomicInteger();

  private long pad0, pad1, pad2, pad3, pad4, pad5;

  private PaddedObjectState(Object object) {
    super(object);
    ALIVE.incrementAndGet();
  }

  static ObjectState ifWorthIt(Object object, boolean severalThreads) {
    return severalThreads && ALIVE.get() < LIMIT
        ? new PaddedObjectState(object)
        : new ObjectState(object);
  }

  static void forgetAll() {
    ALIVE.set(0);
  }

  @Override
  protected void collected() {
    super.collected();
    ALIVE.decrementAndGet();
  }
}
