package dev.lifeguard.agent.ledger.strict;

import dev.lifeguard.agent.ledger.base.StackHeadroom;
import dev.lifeguard.agent.ledger.base.UnsafeFields;
import dev.lifeguard.agent.ledger.base.WeakIdentityKey;
import dev.lifeguard.agent.ledger.base.WeakIdentityTable;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/** Maps the fields of a class to shadow cells. A subclass has the same cells, and then its own. */
final class ShadowLayout extends WeakIdentityKey {
  private static final WeakIdentityTable<ShadowLayout> ALL = new WeakIdentityTable<>(false);

  /** Their {@code size()} takes constant time, takes no lock and runs none of the game's code. */
  private static final Set<Class<?>> COLLECTIONS =
      Set.of(
          ArrayList.class,
          LinkedList.class,
          ArrayDeque.class,
          PriorityQueue.class,
          CopyOnWriteArrayList.class,
          HashSet.class,
          LinkedHashSet.class,
          TreeSet.class,
          HashMap.class,
          LinkedHashMap.class,
          IdentityHashMap.class,
          TreeMap.class);

  /** By cell; null where a cell is no field's. */
  final @Nullable FieldReader[] fields;

  /** The offsets of the fields for an object's cells and their summary, if the class has them. */
  final long cellsField;

  final long summaryField;

  /** Whether any access to its objects can be seen. */
  final boolean visible;

  final boolean library;

  /** The names of the class and its superclasses. */
  final Set<String> lineage = new HashSet<>();

  /** The names of its methods that always release the object. */
  final Set<String> releasers = new HashSet<>();

  /**
   * The values of an object that is known to have been new, or else of the first that was released.
   */
  volatile @Nullable InitialValues example;

  volatile boolean watched;

  private ShadowLayout(Class<?> type) {
    super(type);
    ShadowLayout above = type.getSuperclass() == null ? null : of(type.getSuperclass());
    List<FieldReader.Declared> declared = Shadows.classes.fieldsOf(type);
    int inherited = above == null ? ShadowEncoding.OTHER + 1 : above.fields.length;
    fields =
        Arrays.copyOf(
            above == null ? new FieldReader[0] : above.fields,
            inherited + (declared == null ? 0 : declared.size()));
    for (int cell = inherited; declared != null && cell < fields.length; cell++) {
      FieldReader.Declared field = declared.get(cell - inherited);
      fields[cell] =
          new FieldReader(field, UnsafeFields.UNSAFE.objectFieldOffset(type, field.name()));
    }
    fields[ShadowEncoding.OTHER] = COLLECTIONS.contains(type) ? FieldReader.COLLECTION_SIZE : null;
    visible = declared != null || COLLECTIONS.contains(type);
    cellsField =
        declared == null ? UnsafeFields.NONE : UnsafeFields.offsetOf(type, ShadowEncoding.FIELD);
    summaryField =
        declared == null
            ? UnsafeFields.NONE
            : UnsafeFields.offsetOf(type, ShadowEncoding.SUMMARY_FIELD);
    library = Shadows.classes.isLibrary(type);
    lineage.add(type.getName());
    lineage.addAll(above == null ? Set.of() : above.lineage);
    releasers.addAll(Shadows.classes.releasersOf(type));
    releasers.addAll(above == null ? Set.of() : above.releasers);
  }

  static ShadowLayout of(Class<?> type) {
    ShadowLayout layout = ALL.find(type);
    if (layout != null) {
      return layout;
    }
    StackHeadroom.requireForReporting();
    return ALL.add(type, new ShadowLayout(type));
  }

  /** The cells of an object of any class, or null if it is neither pooled nor a part. */
  static int @Nullable [] cellsOf(Object object) {
    ShadowLayout layout = ALL.find(object.getClass());
    if (layout == null || !layout.watched) {
      return null;
    }
    if (layout.hasFields()) {
      return (int[]) UnsafeFields.UNSAFE.getReference(object, layout.cellsField);
    }
    Shadow shadow = Shadows.find(object);
    return shadow == null ? null : shadow.cells;
  }

  boolean hasSeenNew() {
    InitialValues known = example;
    return known != null && !known.possiblyUsed;
  }

  boolean hasFields() {
    return cellsField != UnsafeFields.NONE && summaryField != UnsafeFields.NONE;
  }

  /** Gives the object these cells, or takes away any that it has. */
  void publish(@Nullable Object object, int @Nullable [] cells, long summary) {
    if (object != null && hasFields()) {
      if (UnsafeFields.UNSAFE.getReference(object, cellsField) != cells) {
        UnsafeFields.UNSAFE.putReferenceRelease(object, cellsField, cells);
      }
      UnsafeFields.UNSAFE.putLong(object, summaryField, summary);
    }
  }

  /** Searches from the end, since a subclass's field hides an inherited one. */
  int cellOf(String name) {
    for (int cell = fields.length - 1; cell > ShadowEncoding.OTHER; cell--) {
      FieldReader field = fields[cell];
      if (field != null && field.declared.name().equals(name)) {
        return cell;
      }
    }
    return ShadowEncoding.OTHER;
  }

  /**
   * The part that the field in this cell holds, or null. A library's pooled classes have none,
   * since it manages them itself.
   */
  @Nullable Object partIn(int cell, Object object) {
    FieldReader field = fields[cell];
    Object part =
        field != null && field.declared.owned() && !library ? field.reference(object) : null;
    return part != null && part != object && of(part.getClass()).visible ? part : null;
  }
}
