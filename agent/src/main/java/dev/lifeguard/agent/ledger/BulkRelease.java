package dev.lifeguard.agent.ledger;

import org.jspecify.annotations.Nullable;

/** Counts a call that releases every element of an array or a collection. */
final class BulkRelease {
  private BulkRelease() {}

  static void release(CallCounter first, Object pool, Object container, int type) {
    @Nullable Object[] objects = ContainerReader.elements(container);
    if (objects == null) {
      first.pool.unreadable = true;
      return;
    }
    long room = first.pool.infersDiscards ? first.room(pool) : Long.MAX_VALUE;
    for (int i = 0, count = ContainerReader.count(container, objects); i < count; i++) {
      Object object = objects[i];
      CallCounter counter = object == null ? null : first.of(object);
      if (object != null && counter != null && counter.releaseOwn(object, type) && room-- <= 0) {
        counter.discards++;
      }
    }
  }
}
