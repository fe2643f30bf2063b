package dev.lifeguard.agent.ledger;

import java.util.concurrent.atomic.AtomicInteger;

/**
 * An entry that shares no cache line with the next. A collection lays entries side by side,
 * whichever threads use them, and those threads would then keep taking the lines from each other.
 */
@SuppressWarnings("UnusedVariable")
final class PaddedEntry extends Entry {
  /** More would not stay in a core's cache anyway. */
  private static final int LIMIT = 1 << 14;

  private static final AtomicInteger ALIVE = new AtomicInteger();

  private long pad0, pad1, pad2, pad3, pad4, pad5;

  private PaddedEntry(Object object) {
    super(object);
    ALIVE.incrementAndGet();
  }

  static Entry ifWorthIt(Object object) {
    return Lane.areSeveral() && ALIVE.get() < LIMIT ? new PaddedEntry(object) : new Entry(object);
  }

  static void forgetAll() {
    ALIVE.set(0);
  }

  @Override
  void collected() {
    super.collected();
    ALIVE.decrementAndGet();
  }
}
