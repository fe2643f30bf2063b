package dev.lifeguard.agent.ledger;

import static dev.lifeguard.agent.ledger.UnsafeFields.NONE;
import static dev.lifeguard.agent.ledger.UnsafeFields.UNSAFE;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collection;
import org.jspecify.annotations.Nullable;

/**
 * Releases what a bulk call was given. Game containers are read through their fields, because their
 * iterators are often shared, and using one would break a loop of the game's.
 */
final class BulkRelease extends WeakIdentityKey {
  private static final WeakIdentityTable<BulkRelease> LAYOUTS = new WeakIdentityTable<>(false);
  private static final Object[] EMPTY = {};

  private final long items;
  private final long size;

  private BulkRelease(Class<?> type) {
    super(type);
    Field array = UnsafeFields.find(type, "items");
    array = array != null ? array : UnsafeFields.find(type, "data");
    Field count = UnsafeFields.find(type, "size");
    items = offset(array, Object[].class);
    // With a head, the elements of a ring buffer do not start at index 0.
    size = UnsafeFields.find(type, "head") == null ? offset(count, int.class) : NONE;
  }

  static void release(CallCounter head, @Nullable Object pool, Object container) {
    long room = head.pool.infersDiscards ? head.room(pool) : Long.MAX_VALUE;
    if (container instanceof Object[] array) {
      release(head, array, array.length, room);
    } else if (container.getClass() == ArrayList.class) {
      ArrayList<?> list = (ArrayList<?>) container;
      for (int i = 0; i < list.size(); i++) {
        room = release(head, list.get(i), room);
      }
    } else if (container instanceof Collection<?> collection) {
      for (Object object : collection.toArray()) {
        room = release(head, object, room);
      }
    } else {
      BulkRelease layout = of(container.getClass());
      if (!layout.readable()) {
        head.pool.unreadable = true;
      }
      Object[] array = layout.arrayOf(container);
      release(head, array, layout.sizeOf(container, array), room);
    }
  }

  /** The array inside a game's container; an empty one if that cannot be read. */
  Object[] arrayOf(Object container) {
    return readable() && UNSAFE.getReference(container, items) instanceof Object[] array
        ? array
        : EMPTY;
  }

  int sizeOf(Object container, Object[] array) {
    return array == EMPTY ? 0 : Math.min(array.length, UNSAFE.getInt(container, size));
  }

  private boolean readable() {
    return items != NONE && size != NONE;
  }

  private static void release(CallCounter head, Object[] objects, int count, long room) {
    long left = room;
    for (int i = 0; i < count; i++) {
      left = release(head, objects[i], left);
    }
  }

  /** Returns the room that is left in the pool. */
  private static long release(CallCounter head, @Nullable Object object, long room) {
    CallCounter counter = object == null ? null : head.of(object);
    if (object == null || counter == null || !counter.releaseOwn(object)) {
      return room;
    }
    if (room <= 0) {
      counter.discards++;
    }
    return room - 1;
  }

  static BulkRelease of(Class<?> type) {
    BulkRelease layout = LAYOUTS.find(type);
    return layout != null ? layout : LAYOUTS.add(type, new BulkRelease(type));
  }

  private static long offset(@Nullable Field field, Class<?> type) {
    return field != null
            && type.isAssignableFrom(field.getType())
            && !Modifier.isStatic(field.getModifiers())
        ? UNSAFE.objectFieldOffset(field)
        : NONE;
  }
}
