package dev.lifeguard.agent.ledger.base;

import static dev.lifeguard.agent.ledger.base.UnsafeFields.NONE;
import static dev.lifeguard.agent.ledger.base.UnsafeFields.UNSAFE;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collection;
import java.util.ConcurrentModificationException;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Reads the elements of one class of array or collection without running any of the game's code. A
 * game's collection often has a single shared iterator, and using it would break the game's loop.
 */
public final class ContainerReader extends WeakIdentityKey {
  private static final WeakIdentityTable<ContainerReader> BY_CLASS = new WeakIdentityTable<>(false);

  /** JDK classes whose {@code toArray} calls no other collection, comparator or element. */
  private static final Set<String> SELF_CONTAINED =
      Set.of(
          "java.util.ArrayDeque",
          "java.util.ArrayList$SubList",
          "java.util.Arrays$ArrayList",
          "java.util.Collections$EmptyList",
          "java.util.Collections$EmptySet",
          "java.util.Collections$SingletonList",
          "java.util.Collections$SingletonSet",
          "java.util.HashMap$KeySet",
          "java.util.HashMap$Values",
          "java.util.HashSet",
          "java.util.ImmutableCollections$List12",
          "java.util.ImmutableCollections$ListN",
          "java.util.ImmutableCollections$Set12",
          "java.util.ImmutableCollections$SetN",
          "java.util.ImmutableCollections$SubList",
          "java.util.LinkedHashMap$LinkedKeySet",
          "java.util.LinkedHashMap$LinkedValues",
          "java.util.LinkedHashSet",
          "java.util.LinkedList",
          "java.util.PriorityQueue",
          "java.util.Stack",
          "java.util.Vector",
          "java.util.concurrent.ArrayBlockingQueue",
          "java.util.concurrent.ConcurrentLinkedDeque",
          "java.util.concurrent.ConcurrentLinkedQueue",
          "java.util.concurrent.CopyOnWriteArrayList",
          "java.util.concurrent.LinkedBlockingDeque",
          "java.util.concurrent.LinkedBlockingQueue");

  private final boolean selfContained;

  /** The offset of the collection inside an unmodifiable, synchronized or checked view. */
  private final long wrapped;

  /** The offsets of the array and the size in an {@code ArrayList} or a libGDX-style array. */
  private final long items;

  private final long size;

  private ContainerReader(Class<?> type) {
    super(type);
    String name = type.getName();
    selfContained = SELF_CONTAINED.contains(name);
    wrapped =
        name.startsWith("java.util.Collections$") ? offset(type, "c", Collection.class) : NONE;
    boolean list = ArrayList.class.isAssignableFrom(type);
    Class<?> owner = list ? ArrayList.class : type;
    long array = offset(owner, list ? "elementData" : "items", Object[].class);
    array = array != NONE ? array : offset(owner, "data", Object[].class);
    size = offset(owner, "size", int.class);
    // The elements of a ring buffer, which has a head, do not start at index 0.
    items = size != NONE && UnsafeFields.offsetOf(owner, "head") == NONE ? array : NONE;
  }

  /**
   * An array that starts with the elements, or null if they cannot be read safely. It may be the
   * container's own array, so ask {@link #count} how much of it is used.
   */
  public static @Nullable Object @Nullable [] elements(Object container) {
    if (container instanceof Object[] array) {
      return array;
    }
    ContainerReader reader = of(container.getClass());
    if (reader.wrapped != NONE) {
      return elements(UNSAFE.getReference(container, reader.wrapped));
    } else if (reader.items != NONE) {
      return (Object[]) UNSAFE.getReference(container, reader.items);
    }
    long mark = OwnCost.begin();
    try {
      return reader.selfContained ? ((Collection<?>) container).toArray() : null;
    } catch (ConcurrentModificationException | IndexOutOfBoundsException changedByTheGame) {
      return null;
    } finally {
      OwnCost.end(mark);
    }
  }

  public static int count(Object container, @Nullable Object[] elements) {
    if (container == elements) {
      return elements.length;
    }
    ContainerReader reader = of(container.getClass());
    if (reader.wrapped != NONE) {
      return count(UNSAFE.getReference(container, reader.wrapped), elements);
    }
    return reader.items == NONE
        ? elements.length
        : Math.min(elements.length, UNSAFE.getInt(container, reader.size));
  }

  private static ContainerReader of(Class<?> type) {
    ContainerReader reader = BY_CLASS.find(type);
    return reader != null ? reader : BY_CLASS.add(type, new ContainerReader(type));
  }

  private static long offset(Class<?> owner, String name, Class<?> fieldType) {
    Field field = UnsafeFields.find(owner, name);
    return field != null
            && fieldType.isAssignableFrom(field.getType())
            && !Modifier.isStatic(field.getModifiers())
        ? UNSAFE.objectFieldOffset(field)
        : NONE;
  }
}
