package dev.lifeguard.agent.judge.testing;

import static dev.lifeguard.agent.ledger.base.UnsafeFields.UNSAFE;

import dev.lifeguard.agent.ledger.base.ContainerReader;
import dev.lifeguard.agent.ledger.base.UnsafeFields;
import dev.lifeguard.agent.ledger.counters.MultiOwnerState;
import dev.lifeguard.agent.ledger.counters.PoolCounters;
import dev.lifeguard.agent.ledger.objects.ObjectState;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/**
 * Removes the duplicates from a pool's idle objects, after a test has released an object twice. The
 * pool would otherwise hand one object to two owners in a later test, and fail that one too.
 */
final class PoolRepairs {
  private final IdentityHashMap<ObjectState, PoolCounters> due = new IdentityHashMap<>();

  void add(PoolCounters counters, ObjectState state) {
    due.put(state, counters);
  }

  /** No test may be running, since this takes none of the game's locks. */
  void run() {
    due.forEach(PoolRepairs::repair);
    due.clear();
  }

  /** Leaves the first copy, and returns how many it removed. */
  static int removeCopies(Object container, Object object) {
    return container instanceof Collection<?> collection
        ? removeFromCollection(collection, object)
        : removeFromArrayWithSize(container, object);
  }

  private static void repair(ObjectState state, PoolCounters counters) {
    Object object = state.get();
    Object container = idleObjectsOf(counters);
    int removed = object == null || container == null ? 0 : removeCopies(container, object);
    synchronized (MultiOwnerState.LOCK) {
      if (state.holder == ObjectState.MULTI_OWNER) {
        MultiOwnerState multiOwner = MultiOwnerState.of(state);
        for (int i = 0; i < removed; i++) {
          multiOwner.takeCopy(counters);
        }
        multiOwner.collapseIfSimple(state);
      }
    }
  }

  private static @Nullable Object idleObjectsOf(PoolCounters counters) {
    Object pool = counters.pool.get();
    if (pool == null) {
      return null;
    }
    Class<?> poolClass = pool instanceof Class<?> staticPool ? staticPool : pool.getClass();
    Field field = UnsafeFields.find(poolClass, counters.pool.type.idleField);
    if (field == null || field.getType().isPrimitive()) {
      return null;
    } else if (Modifier.isStatic(field.getModifiers())) {
      return UNSAFE.getReference(UNSAFE.staticFieldBase(field), UNSAFE.staticFieldOffset(field));
    }
    return pool instanceof Class
        ? null
        : UNSAFE.getReference(pool, UNSAFE.objectFieldOffset(field));
  }

  @SuppressWarnings("ReferenceEquality")
  private static int removeFromCollection(Collection<?> collection, Object object) {
    int seen = 0;
    int removed = 0;
    try {
      for (Iterator<?> elements = collection.iterator(); elements.hasNext(); ) {
        if (elements.next() == object && ++seen > 1) {
          elements.remove();
          removed++;
        }
      }
    } catch (RuntimeException refused) {
      // A later test that fails because of the copy is told of the cause.
    }
    return removed;
  }

  /** For libGDX's {@code Array} and the like. A bare array's size is in an unknown field. */
  @SuppressWarnings("ReferenceEquality")
  private static int removeFromArrayWithSize(Object container, Object object) {
    @Nullable Object[] items = ContainerReader.elements(container);
    if (items == null || items == container) {
      return 0;
    }
    int size = ContainerReader.count(container, items);
    int kept = 0;
    int seen = 0;
    for (int i = 0; i < size; i++) {
      if (items[i] != object || ++seen == 1) {
        items[kept++] = items[i];
      }
    }
    Arrays.fill(items, kept, size, null);
    UNSAFE.putInt(container, UnsafeFields.offsetOf(container.getClass(), "size"), kept);
    return size - kept;
  }
}
