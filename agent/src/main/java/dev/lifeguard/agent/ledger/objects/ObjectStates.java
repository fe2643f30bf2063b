package dev.lifeguard.agent.ledger.objects;

import dev.lifeguard.agent.ledger.base.HeapBudget;
import dev.lifeguard.agent.ledger.base.IdentityHashes;
import dev.lifeguard.agent.ledger.base.UnsafeFields;
import dev.lifeguard.agent.ledger.base.WeakIdentityTable;
import java.util.Arrays;
import java.util.function.Consumer;
import jdk.internal.vm.annotation.DontInline;
import jdk.internal.vm.annotation.ForceInline;
import org.jspecify.annotations.Nullable;

/**
 * Stores every {@link ObjectState}, and finds an object's state through its added field or its
 * identity.
 */
public final class ObjectStates {
  private static final WeakIdentityTable<ObjectState> STATES = new WeakIdentityTable<>(true);
  private static final RecentStates RECENT_STATES = new RecentStates(STATES);

  private static final StateBudget BUDGET = new StateBudget(STATES, HeapBudget.OBJECTS);

  /** A cache for objects without the field: one load, where the table takes four in a row. */
  private static final @Nullable ObjectState[] STATE_CACHE = new ObjectState[1 << 15];

  /** Set when the ledger starts. */
  public static volatile @Nullable DroppedStateListener listener;

  /** Changes with each {@link #clear}, which cannot reach the states that only fields hold. */
  static byte session;

  private ObjectStates() {}

  @ForceInline
  public static @Nullable ObjectState find(Object object, long stateField) {
    if (stateField == UnsafeFields.NONE) {
      ObjectState near = STATE_CACHE[IdentityHashes.guess(object) & (STATE_CACHE.length - 1)];
      return near != null && near.refersTo(object) ? near : findInTable(object, near);
    }
    // A clone carries the state of its original.
    return UnsafeFields.UNSAFE.getReference(object, stateField) instanceof ObjectState state
            && state.refersTo(object)
        ? state
        : null;
  }

  /** Objects that a pool has dropped must not stay in the cache until they are collected. */
  @DontInline
  private static @Nullable ObjectState findInTable(Object object, @Nullable ObjectState near) {
    ObjectState state = RECENT_STATES.find(object);
    if (state != null && (near == null || (state.inUse() && !near.inUse()))) {
      STATE_CACHE[state.hash & (STATE_CACHE.length - 1)] = state;
    }
    return state;
  }

  public static boolean hasRoomForState() {
    return BUDGET.hasRoom();
  }

  /**
   * Gives an object a state, unless another thread has just done so. {@code creator} is the id of
   * the pool that made it, or 0 if the game did.
   */
  public static ObjectState add(
      Object object, long stateField, boolean lasting, boolean severalThreads, int creator) {
    ObjectState fresh =
        lasting ? PaddedObjectState.ifWorthIt(object, severalThreads) : new ObjectState(object);
    return add(object, stateField, fresh, lasting, creator);
  }

  /** The same for a state that the caller has made. */
  public static ObjectState add(
      Object object, long stateField, ObjectState fresh, boolean lasting, int creator) {
    ObjectState state =
        lasting ? STATES.add(object, fresh) : RECENT_STATES.add(object, fresh, creator);
    if (stateField != UnsafeFields.NONE) {
      UnsafeFields.UNSAFE.putReferenceRelease(object, stateField, state);
    }
    return state;
  }

  /**
   * Gives an object a state that only its field refers to, so that the two are collected together.
   */
  public static ObjectState addToFieldOnly(Object object, long stateField) {
    ObjectState state = new ObjectState(object, 0);
    UnsafeFields.UNSAFE.putReferenceRelease(object, stateField, state);
    return state;
  }

  /** Makes an object unknown again. */
  public static void detach(Object object, ObjectState state) {
    long stateField = PooledClass.of(object).stateField;
    state.clear();
    uncache(state);
    if (stateField != UnsafeFields.NONE) {
      UnsafeFields.UNSAFE.putReferenceVolatile(object, stateField, null);
    }
  }

  public static void clear() {
    session++;
    STATES.clear();
    RECENT_STATES.clear();
    PaddedObjectState.forgetAll();
    Arrays.fill(STATE_CACHE, null);
  }

  private static void uncache(ObjectState state) {
    if (STATE_CACHE[state.hash & (STATE_CACHE.length - 1)] == state) {
      STATE_CACHE[state.hash & (STATE_CACHE.length - 1)] = null;
    }
  }

  /** Visits the lasting states of live objects, and reports those that have been collected. */
  public static void forEach(Consumer<ObjectState> visitor) {
    RECENT_STATES.promoteInUse();
    STATES.sweep(visitor);
  }

  public static void collected(ObjectState state) {
    uncache(state);
    DroppedStateListener interested = listener;
    if (interested != null) {
      interested.collected(state);
    }
  }
}
