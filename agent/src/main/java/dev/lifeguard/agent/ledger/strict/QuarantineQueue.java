package dev.lifeguard.agent.ledger.strict;

import java.util.ArrayList;
import org.jspecify.annotations.Nullable;

/** The objects that are set aside from one pool for one key, in the order of their release. */
final class QuarantineQueue {
  private final ArrayList<Object> objects = new ArrayList<>();
  private final ArrayList<ObjectLifecycle> lifecycles = new ArrayList<>();

  final QuarantineCounts quarantineCounts = new QuarantineCounts();

  /**
   * A pool hands out the last release first, so of two with the same time, the one added later is
   * older.
   */
  synchronized void add(Object object, ObjectLifecycle lifecycle) {
    int index = lifecycles.size();
    while (index > 0 && lifecycles.get(index - 1).releaseTime >= lifecycle.releaseTime) {
      index--;
    }
    objects.add(index, object);
    lifecycles.add(index, lifecycle);
  }

  synchronized @Nullable Object takeOldest() {
    if (objects.isEmpty()) {
      return null;
    }
    lifecycles.remove(0);
    return objects.remove(0);
  }

  /**
   * The oldest, if there is no more room, or if it has waited long enough. What has come back is
   * fetched first: left in a pool with a cap, it would make that pool discard.
   */
  synchronized @Nullable Object takeDue() {
    boolean due =
        !lifecycles.isEmpty()
            && (lifecycles.size() > quarantineCounts.capacity()
                || (!quarantineCounts.anyReturned() && !Quarantine.isYoung(lifecycles.get(0))));
    return due ? takeOldest() : null;
  }

  synchronized int size() {
    return objects.size();
  }
}
