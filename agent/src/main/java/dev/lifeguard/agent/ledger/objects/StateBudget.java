package dev.lifeguard.agent.ledger.objects;

import dev.lifeguard.agent.ledger.base.WeakIdentityTable;
import java.lang.ref.WeakReference;
import java.util.function.Consumer;

/** Keeps the table of lasting object states within its share of the heap. */
final class StateBudget implements Consumer<ObjectState> {
  /** Adding up the table's size takes a few hundred loads, so it is not done for each object. */
  private static final int CHECK_EVERY = 1024;

  private final WeakIdentityTable<ObjectState> states;
  private final long limit;

  /** Cleared by the next collection. Until then, a purge would find nothing to drop. */
  private WeakReference<Object> sinceLastPurge = new WeakReference<>(null);

  /** Threads may race on these, which only moves a check by a few objects. */
  private int untilCheck;

  private long untilPurge;
  private boolean hasRoom;

  StateBudget(WeakIdentityTable<ObjectState> states, long limit) {
    this.states = states;
    this.limit = limit;
  }

  boolean hasRoom() {
    if (--untilCheck < 0) {
      check();
    }
    return hasRoom;
  }

  private void check() {
    untilCheck = CHECK_EVERY;
    untilPurge -= CHECK_EVERY;
    // A purge visits every state, so it waits for a proportionate number of new objects.
    if (states.size() >= limit && untilPurge <= 0 && sinceLastPurge.refersTo(null)) {
      sinceLastPurge = new WeakReference<>(new Object());
      untilPurge = limit / 4;
      states.sweep(this);
    }
    hasRoom = states.size() < limit;
  }

  /** A purge leaves the states of live objects alone. */
  @Override
  public void accept(ObjectState alive) {}
}
