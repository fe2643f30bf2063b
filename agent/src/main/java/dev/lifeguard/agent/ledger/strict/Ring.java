package dev.lifeguard.agent.ledger.strict;

import java.util.ArrayList;
import org.jspecify.annotations.Nullable;

/** The objects that are set aside from one pool for one key, in the order of their release. */
final class Ring {
  private final ArrayList<Object> objects = new ArrayList<>();
  private final ArrayList<Life> lives = new ArrayList<>();

  final Stock stock = new Stock();

  /** A pool hands out the last release first, so of two with one time the later drawn is older. */
  synchronized void add(Object object, Life life) {
    int index = lives.size();
    while (index > 0 && lives.get(index - 1).releaseTime >= life.releaseTime) {
      index--;
    }
    objects.add(index, object);
    lives.add(index, life);
  }

  synchronized @Nullable Object takeOldest() {
    if (objects.isEmpty()) {
      return null;
    }
    lives.remove(0);
    return objects.remove(0);
  }

  /**
   * The oldest, if there is no more room, or if it has waited long enough. What has come back is
   * fetched first: left in a pool with a cap, it would make that pool discard.
   */
  synchronized @Nullable Object takeDue() {
    boolean due =
        !lives.isEmpty()
            && (lives.size() > Quarantine.CAPACITY
                || (!stock.anyReturned() && !Quarantine.isYoung(lives.get(0))));
    return due ? takeOldest() : null;
  }

  synchronized int size() {
    return objects.size();
  }
}
