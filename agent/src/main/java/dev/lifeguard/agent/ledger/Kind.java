package dev.lifeguard.agent.ledger;

import java.util.Arrays;
import jdk.internal.vm.annotation.DontInline;
import jdk.internal.vm.annotation.ForceInline;
import org.jspecify.annotations.Nullable;

/** A class of pooled objects. It knows the quickest way from one of them to its entry. */
public final class Kind extends Tracked {
  /** The field that the weaver adds to classes known to be pooled. It only caches the table. */
  public static final String ENTRY_FIELD = "lifeguard$entry";

  static final WeakTable<Entry> ENTRIES = new WeakTable<>(true);

  /** A short cut for objects without the field: one load, where the table takes four in a row. */
  private static final @Nullable Entry[] NEAR = new Entry[1 << 15];

  private static final WeakTable<Kind> KINDS = new WeakTable<>(false);

  private static final ClassLoader SYSTEM_LOADER = ClassLoader.getSystemClassLoader();

  /** The class of no object. */
  static final Kind NONE = new Kind(Void.class);

  public final String name;
  final long entryField;

  private Kind(Class<?> type) {
    super(type);
    name = type.getName();
    entryField = type.isArray() ? Fields.NONE : Fields.offsetOf(type, ENTRY_FIELD);
  }

  static Kind of(Object object) {
    Class<?> type = object.getClass();
    Kind kind = KINDS.find(type);
    return kind != null ? kind : KINDS.add(type, new Kind(type));
  }

  /** The entry of an object of this class, or null if it has none. */
  @ForceInline
  @Nullable Entry find(Object object) {
    return find(object, entryField);
  }

  @ForceInline
  static @Nullable Entry find(Object object, long entryField) {
    if (entryField == Fields.NONE) {
      Entry near = NEAR[System.identityHashCode(object) & (NEAR.length - 1)];
      return near != null && near.refersTo(object) ? near : findFar(object, near);
    }
    // A clone carries the entry of its original.
    return Fields.UNSAFE.getReference(object, entryField) instanceof Entry entry
            && entry.refersTo(object)
        ? entry
        : null;
  }

  /** Objects that a pool has dropped must not keep the short cuts until they are collected. */
  @DontInline
  private static @Nullable Entry findFar(Object object, @Nullable Entry near) {
    Entry entry = ENTRIES.find(object);
    if (entry != null && (near == null || (entry.inUse() && !near.inUse()))) {
      NEAR[entry.hash & (NEAR.length - 1)] = entry;
    }
    return entry;
  }

  static void forget(Entry entry) {
    if (NEAR[entry.hash & (NEAR.length - 1)] == entry) {
      NEAR[entry.hash & (NEAR.length - 1)] = null;
    }
  }

  static void forgetEntries() {
    ENTRIES.clear();
    PaddedEntry.forgetAll();
    Arrays.fill(NEAR, null);
  }

  /** Whether the class stays loaded for as long as the JVM runs, whoever holds it. */
  boolean isPermanent() {
    return get() instanceof Class<?> type
        && !type.isHidden()
        && (type.getClassLoader() == null || type.getClassLoader() == SYSTEM_LOADER);
  }

  Entry findOrAdd(Object object) {
    Entry entry = find(object);
    if (entry == null) {
      entry = ENTRIES.add(object, PaddedEntry.ifWorthIt(object));
      if (entryField != Fields.NONE) {
        Fields.UNSAFE.putReferenceRelease(object, entryField, entry);
      }
    }
    return entry;
  }
}
