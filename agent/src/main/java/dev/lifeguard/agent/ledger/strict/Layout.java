package dev.lifeguard.agent.ledger.strict;

import dev.lifeguard.agent.ledger.Fields;
import dev.lifeguard.agent.ledger.Tracked;
import dev.lifeguard.agent.ledger.WeakTable;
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

/** Which cell shadows which field of a class. A subclass has the same cells, and then its own. */
final class Layout extends Tracked {
  private static final WeakTable<Layout> ALL = new WeakTable<>(false);

  /** They tell their size at once, take no lock and run no code of the game's. */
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
  final @Nullable Field[] fields;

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

  /** The values of an object that is known to have been new, or else of a stand-in. */
  volatile @Nullable Fresh example;

  volatile boolean watched;

  private Layout(Class<?> type) {
    super(type);
    Layout above = type.getSuperclass() == null ? null : of(type.getSuperclass());
    List<Field.Declared> declared = Shadows.classes.fieldsOf(type);
    int inherited = above == null ? Cells.OTHER + 1 : above.fields.length;
    fields =
        Arrays.copyOf(
            above == null ? new Field[0] : above.fields,
            inherited + (declared == null ? 0 : declared.size()));
    for (int cell = inherited; declared != null && cell < fields.length; cell++) {
      Field.Declared field = declared.get(cell - inherited);
      fields[cell] = new Field(field, Fields.UNSAFE.objectFieldOffset(type, field.name()));
    }
    fields[Cells.OTHER] = COLLECTIONS.contains(type) ? Field.COLLECTION_SIZE : null;
    visible = declared != null || COLLECTIONS.contains(type);
    cellsField = declared == null ? Fields.NONE : Fields.offsetOf(type, Cells.FIELD);
    summaryField = declared == null ? Fields.NONE : Fields.offsetOf(type, Cells.SUMMARY_FIELD);
    library = Shadows.classes.isLibrary(type);
    lineage.add(type.getName());
    lineage.addAll(above == null ? Set.of() : above.lineage);
    releasers.addAll(Shadows.classes.releasersOf(type));
    releasers.addAll(above == null ? Set.of() : above.releasers);
  }

  static Layout of(Class<?> type) {
    Layout layout = ALL.find(type);
    return layout != null ? layout : ALL.add(type, new Layout(type));
  }

  boolean hasSeenNew() {
    Fresh known = example;
    return known != null && !known.standIn;
  }

  boolean hasFields() {
    return cellsField != Fields.NONE && summaryField != Fields.NONE;
  }

  /** Gives the object these cells, or takes away any that it has. */
  void publish(@Nullable Object object, int @Nullable [] cells, long summary) {
    if (object != null && hasFields()) {
      if (Fields.UNSAFE.getReference(object, cellsField) != cells) {
        Fields.UNSAFE.putReferenceRelease(object, cellsField, cells);
      }
      Fields.UNSAFE.putLong(object, summaryField, summary);
    }
  }

  /** Searches from the end, since a subclass's field hides an inherited one. */
  int cellOf(String name) {
    for (int cell = fields.length - 1; cell > Cells.OTHER; cell--) {
      Field field = fields[cell];
      if (field != null && field.declared.name().equals(name)) {
        return cell;
      }
    }
    return Cells.OTHER;
  }

  /** The part that the field in this cell holds, or null. A library looks after its own parts. */
  @Nullable Object partIn(int cell, Object object) {
    Field field = fields[cell];
    Object part =
        field != null && field.declared.owned() && !library ? field.reference(object) : null;
    return part != null && part != object && of(part.getClass()).visible ? part : null;
  }
}
