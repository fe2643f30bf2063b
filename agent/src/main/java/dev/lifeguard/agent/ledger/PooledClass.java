package dev.lifeguard.agent.ledger;

import java.util.Arrays;
import jdk.internal.vm.annotation.DontInline;
import jdk.internal.vm.annotation.ForceInline;
import org.jspecify.annotations.Nullable;

/** A class of pooled objects. It knows the quickest way from one of them to its entry. */
public final class PooledClass extends WeakIdentityKey {
  /** The field that the weaver adds to classes known to be pooled. It only caches the table. */
  public static final String STATE_FIELD = "lifeguard$entry";

  static final WeakIdentityTable<ObjectState> STATES = new WeakIdentityTable<>(true);

  static final RecentStates RECENT_STATES = new RecentStates(STATES);

  private static final StateBudget BUDGET = new StateBudget(STATES, HeapBudget.OBJECTS);

  /** A short cut for objects without the field: one load, where the table takes four in a row. */
  private static final @Nullable ObjectState[] STATE_CACHE = new ObjectState[1 << 15];

  private static final WeakIdentityTable<PooledClass> ALL = new WeakIdentityTable<>(false);

  private static final ClassLoader SYSTEM_LOADER = ClassLoader.getSystemClassLoader();

  /** The class of no object. */
  static final PooledClass NONE = new PooledClass(Void.class);

  public final String name;
  final long stateField;

  private PooledClass(Class<?> type) {
    super(type);
    name = type.getName();
    stateField = type.isArray() ? UnsafeFields.NONE : UnsafeFields.offsetOf(type, STATE_FIELD);
  }

  /** Returns null if no pool has had an object of this class. */
  static @Nullable PooledClass ifPooled(Class<?> type) {
    return ALL.find(type);
  }

  static PooledClass of(Object object) {
    Class<?> type = object.getClass();
    PooledClass pooledClass = ALL.find(type);
    return pooledClass != null ? pooledClass : ALL.add(type, new PooledClass(type));
  }

  /** The entry of an object of this class, or null if it has none. */
  @ForceInline
  @Nullable ObjectState find(Object object) {
    return find(object, stateField);
  }

  @ForceInline
  static @Nullable ObjectState find(Object object, long entryField) {
    if (entryField == UnsafeFields.NONE) {
      ObjectState near = STATE_CACHE[System.identityHashCode(object) & (STATE_CACHE.length - 1)];
      return near != null && near.refersTo(object) ? near : findInTable(object, near);
    }
    // A clone carries the entry of its original.
    return UnsafeFields.UNSAFE.getReference(object, entryField) instanceof ObjectState state
            && state.refersTo(object)
        ? state
        : null;
  }

  /** Objects that a pool has dropped must not keep the short cuts until they are collected. */
  @DontInline
  private static @Nullable ObjectState findInTable(Object object, @Nullable ObjectState near) {
    ObjectState state = RECENT_STATES.find(object);
    if (state != null && (near == null || (state.inUse() && !near.inUse()))) {
      STATE_CACHE[state.hash & (STATE_CACHE.length - 1)] = state;
    }
    return state;
  }

  static void forget(ObjectState state) {
    if (STATE_CACHE[state.hash & (STATE_CACHE.length - 1)] == state) {
      STATE_CACHE[state.hash & (STATE_CACHE.length - 1)] = null;
    }
  }

  static void forgetStates() {
    STATES.clear();
    RECENT_STATES.clear();
    PaddedObjectState.forgetAll();
    Arrays.fill(STATE_CACHE, null);
  }

  /** Whether the class stays loaded for as long as the JVM runs, whoever holds it. */
  boolean isPermanent() {
    return get() instanceof Class<?> type
        && !type.isHidden()
        && (type.getClassLoader() == null || type.getClassLoader() == SYSTEM_LOADER);
  }

  static boolean hasRoomForState() {
    return BUDGET.hasRoom();
  }

  /** Gives an object a state, unless another thread has just done so. */
  ObjectState add(Object object, boolean lasting) {
    ObjectState state =
        lasting
            ? STATES.add(object, PaddedObjectState.ifWorthIt(object))
            : RECENT_STATES.add(object, new ObjectState(object));
    if (stateField != UnsafeFields.NONE) {
      UnsafeFields.UNSAFE.putReferenceRelease(object, stateField, state);
    }
    return state;
  }

  /** Makes an object unknown again. */
  void detach(Object object, ObjectState state) {
    state.clear();
    forget(state);
    if (stateField != UnsafeFields.NONE) {
      UnsafeFields.UNSAFE.putReferenceVolatile(object, stateField, null);
    }
  }
}
