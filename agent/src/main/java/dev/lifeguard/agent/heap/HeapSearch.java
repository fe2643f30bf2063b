package dev.lifeguard.agent.heap;

import static dev.lifeguard.agent.ledger.base.UnsafeFields.UNSAFE;

import dev.lifeguard.agent.ledger.base.WeakIdentityKey;
import java.util.BitSet;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A breadth-first search of the heap, in stages. Objects are numbered as they are reached, so an
 * object's number tells the first stage that could reach it.
 *
 * <p>Two kinds of object are not expanded until the caller asks: those with a {@linkplain
 * ReferenceField#registry registry field}, and those that the caller's predicate postpones.
 *
 * <p>While the game runs it can move an object behind the search, so a missing path is no proof.
 * The search holds what it has reached strongly, until {@link #finish}.
 */
public final class HeapSearch {
  /** The number of an object that was not reached, and the parent of a root. */
  public static final int NONE = VisitedObjects.ABSENT;

  /** Scanning this many array slots costs about as much as visiting one object. */
  private static final int SLOTS_PER_OBJECT = 16;

  private final ClassLayouts layouts;
  private final VisitedObjects visited = new VisitedObjects();
  private final BitSet withRegistry = new BitSet();
  private final BitSet postponed = new BitSet();
  private final Predicate<Object> postpone;

  private int next;
  private int limit;
  private long slots;

  public HeapSearch(ClassLayouts layouts, Predicate<Object> postpone) {
    this.layouts = layouts;
    this.postpone = postpone;
  }

  /** Begins a search that gives up after visiting {@code maxObjects}. */
  public void start(int maxObjects) {
    finish();
    limit = maxObjects;
  }

  /** Lets go of everything that was reached. */
  public void finish() {
    if (visited.size() > 0) {
      visited.clear();
    }
    withRegistry.clear();
    postponed.clear();
    next = 0;
    slots = 0;
  }

  /** Gives back the search's memory. */
  public void close() {
    finish();
    visited.free();
  }

  /** The root is an object, a {@link Root}, or a class that stands for its static fields. */
  public void addRoot(@Nullable Object root) {
    if (root != null && !gaveUp()) {
      visited.add(root, NONE);
    }
  }

  /** Expands all that has been reached, and all that this reaches. */
  public void run() {
    while (next < visited.size() && !gaveUp()) {
      int index = next++;
      Object object = visited.get(index);
      if (object instanceof Object[] array) {
        followElements(array, index);
      } else if (object instanceof Root root) {
        followElements(root.objects(), index);
      } else {
        ReferenceField[] fields = fieldsOf(object);
        if (fields.length > 0 && postpone.test(object)) {
          postponed.set(index);
        } else {
          followFields(object, fields, index);
        }
      }
    }
  }

  /** Follows the registry fields, each to its end before the next. */
  public void runThroughRegistries() {
    for (int index = withRegistry.nextSetBit(0);
        index >= 0;
        index = withRegistry.nextSetBit(index + 1)) {
      for (ReferenceField field : fieldsOf(visited.get(index))) {
        if (field.registry()) {
          runThrough(index, field);
        }
      }
    }
  }

  /** The number of the first postponed object at or after {@code from}, or {@link #NONE}. */
  public int nextPostponed(int from) {
    return postponed.nextSetBit(from);
  }

  /** Follows one field of an object that has been reached, to its end. */
  public void runThrough(int index, ReferenceField field) {
    follow(valueOf(visited.get(index), field), index);
    run();
  }

  /** Follows the fields of an object without counting the object itself as reached. */
  public void runFromFieldsOf(Object object) {
    ReferenceField[] fields = fieldsOf(object);
    @Nullable Object[] values = new Object[fields.length];
    for (int i = 0; i < fields.length; i++) {
      values[i] = valueOf(object, fields[i]);
    }
    addRoot(new Root("", values));
    run();
  }

  /** Whether the limit was reached, so that objects without a path may still be reachable. */
  public boolean gaveUp() {
    return work() >= limit;
  }

  /** The cost so far, in objects visited. */
  public long work() {
    return visited.size() + slots / SLOTS_PER_OBJECT;
  }

  /** How many objects have been reached, which is also the number that the next one gets. */
  public int size() {
    return visited.size();
  }

  /** The number of the key's referent, or {@link #NONE}. */
  public int indexOfReferent(WeakIdentityKey key) {
    return visited.indexOfReferent(key, key.hash);
  }

  /** The object's number, or {@link #NONE}. */
  public int indexOf(Object object) {
    return visited.indexOf(object);
  }

  public Object get(int index) {
    return visited.get(index);
  }

  /** The number of the object through which this one was reached, or {@link #NONE}. */
  public int parentOf(int index) {
    return visited.parentOf(index);
  }

  /** An object's instance fields, or a class's static ones. */
  public ReferenceField[] fieldsOf(Object object) {
    return object instanceof Class<?> type
        ? layouts.of(type).staticFields
        : layouts.of(object.getClass()).instanceFields;
  }

  /** HotSpot keeps static fields in the class object, so one read serves both kinds. */
  public static @Nullable Object valueOf(Object object, ReferenceField field) {
    return UNSAFE.getReference(object, field.offset());
  }

  public boolean isCollection(Object object) {
    return !(object instanceof Class || object instanceof Root)
        && layouts.of(object.getClass()).collection;
  }

  private void followElements(@Nullable Object[] array, int index) {
    slots += array.length;
    for (int i = 0; i < array.length && !gaveUp(); i++) {
      follow(array[i], index);
    }
  }

  private void followFields(Object object, ReferenceField[] fields, int index) {
    for (ReferenceField field : fields) {
      if (field.registry()) {
        withRegistry.set(index);
      } else {
        follow(valueOf(object, field), index);
      }
    }
  }

  /** Strings lead nowhere, and classes are roots. */
  private void follow(@Nullable Object value, int parent) {
    if (value != null && !(value instanceof String) && !(value instanceof Class)) {
      visited.add(value, parent);
    }
  }
}
