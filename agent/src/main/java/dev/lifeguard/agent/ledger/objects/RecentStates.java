package dev.lifeguard.agent.ledger.objects;

import dev.lifeguard.agent.ledger.base.StackHeadroom;
import dev.lifeguard.agent.ledger.base.UnsafeFields;
import dev.lifeguard.agent.ledger.base.WeakIdentityTable;
import java.lang.invoke.VarHandle;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the states of the newest few thousand objects of those that get no lasting state at once:
 * objects of a pool that keeps dropping them, of a group of pools, or past the memory limit.
 *
 * <p>It has two generations. When the younger is full, the older is dropped: a state that is still
 * needed then moves to the lasting table, if there is room, and any other is forgotten.
 */
final class RecentStates {
  static final int GENERATION = 4096;

  private final WeakIdentityTable<ObjectState> lasting;

  private volatile WeakIdentityTable<ObjectState> younger = new WeakIdentityTable<>(false);
  private volatile WeakIdentityTable<ObjectState> older = new WeakIdentityTable<>(false);
  private volatile boolean used;
  private int added;

  RecentStates(WeakIdentityTable<ObjectState> lasting) {
    this.lasting = lasting;
  }

  /** Looks in the order in which a state moves, so that one that is moving is not missed. */
  @Nullable ObjectState find(Object object) {
    ObjectState state = used ? younger.find(object) : null;
    state = used && state == null ? older.find(object) : state;
    return state != null ? state : lasting.find(object);
  }

  synchronized ObjectState add(Object object, ObjectState fresh, int creator) {
    if (added >= GENERATION) {
      StackHeadroom.requireForCounting();
      older.sweep(new Aging(true, creator));
      older = younger;
      younger = new WeakIdentityTable<>(false);
      added = 0;
    }
    used = true;
    added++;
    return younger.add(object, fresh);
  }

  /** Puts the states that are in use in the lasting table, so that a scan of it sees them. */
  synchronized void promoteInUse() {
    older.sweep(new Aging(false, 0));
    younger.sweep(new Aging(false, 0));
  }

  synchronized void clear() {
    older.clear();
    younger.clear();
    used = false;
    added = 0;
  }

  /** An idle object with a reference count needs only its field, until it is acquired again. */
  private static boolean leavesTable(Object object, CountedState state) {
    if (state.inUse() || PooledClass.of(object).stateField == UnsafeFields.NONE) {
      return false;
    }
    state.inTable = false;
    VarHandle.fullFence();
    return !state.inUse();
  }

  /** A class rather than a lambda, whose first use would be slow and need much stack. */
  private final class Aging implements Consumer<ObjectState> {
    private final boolean forgets;

    private final int creator;

    Aging(boolean forgets, int creator) {
      this.forgets = forgets;
      this.creator = creator;
    }

    @Override
    public void accept(ObjectState state) {
      Object object = state.get();
      DroppedStateListener listener = ObjectStates.listener;
      if (object == null
          || listener == null
          || (state.idle() && !forgets)
          || lasting.find(object) == state) {
        return;
      }
      if (forgets && state instanceof CountedState counted && leavesTable(object, counted)) {
        return;
      }
      if (state.holder == ObjectState.MULTI_OWNER
          || (listener.isWorthKeeping(state, creator) && ObjectStates.hasRoomForState())) {
        lasting.add(object, state);
      } else if (forgets) {
        // Detached first, so that the listener sees an acquire that another thread has just made.
        ObjectStates.detach(object, state);
        listener.forgotten(state);
        state.holder = ObjectState.UNSEEN;
      }
    }
  }
}
