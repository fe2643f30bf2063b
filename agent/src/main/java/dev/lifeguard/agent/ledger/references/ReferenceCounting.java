package dev.lifeguard.agent.ledger.references;

import static dev.lifeguard.agent.ledger.base.UnsafeFields.NONE;
import static dev.lifeguard.agent.ledger.base.UnsafeFields.UNSAFE;
import static dev.lifeguard.agent.ledger.counters.LedgerStatus.STATUS;

import dev.lifeguard.agent.ledger.Ledger;
import dev.lifeguard.agent.ledger.base.OwnCost;
import dev.lifeguard.agent.ledger.calls.CallCounter;
import dev.lifeguard.agent.ledger.calls.CallCounterTable;
import dev.lifeguard.agent.ledger.calls.ThreadState;
import dev.lifeguard.agent.ledger.counters.PoolCounters;
import dev.lifeguard.agent.ledger.counters.PoolType;
import dev.lifeguard.agent.ledger.objects.CountedState;
import dev.lifeguard.agent.ledger.objects.ObjectState;
import dev.lifeguard.agent.ledger.objects.ObjectStates;
import dev.lifeguard.agent.ledger.objects.PooledClass;
import jdk.internal.vm.annotation.DontInline;
import jdk.internal.vm.annotation.ForceInline;
import org.jspecify.annotations.Nullable;

/**
 * Counts an object's first reference as an acquire, and the release of its last as a release. All
 * objects of one description belong to one pool, for which the {@link PoolType} itself stands.
 */
final class ReferenceCounting {
  /** By acquire site: whether another thread has ever released one of its objects. */
  private static final boolean[] CROSSES_THREADS = new boolean[Character.MAX_VALUE + 1];

  private ReferenceCounting() {}

  @ForceInline
  static void acquire(Object object, @Nullable CountedState known, int type, int ownSite) {
    ThreadState thread = ThreadState.current();
    int gamesSite = (char) thread.referenceSite;
    int site = gamesSite;
    if (site == 0) {
      site = thread.parentSite != 0 ? thread.parentSite : ownSite;
      thread.parentSite = 0;
    }
    CallCounter counter = counter(thread, type, site, object);
    if (counter != null) {
      CountedState state =
          known != null && known.inTable && !known.inUse()
              ? known
              : prepare(counter, object, known);
      state.reset(gamesSite == 0);
      state.acquiredOn = thread.id;
      counter.acquireCounted(state, object);
    }
  }

  /** The object gets a count but is not in use, so no search for leaks needs to find its state. */
  static void create(Object object, @Nullable CountedState known, int type, int ownSite) {
    long field = CountedLayout.of(object).stateField;
    if (known == null && field != NONE && STATUS.running) {
      int gamesSite = (char) ThreadState.current().referenceSite;
      CountedState state = CountedState.outsideTable(object, type);
      state.reset(gamesSite == 0);
      state.acquiredAt = (char) (gamesSite != 0 ? gamesSite : ownSite);
      UNSAFE.putReferenceRelease(object, field, state);
    }
  }

  @ForceInline
  static void release(
      ThreadState thread, Object object, CountedState state, int gamesSite, int ownSite) {
    int site = gamesSite != 0 ? gamesSite : state.passedAt != 0 ? state.passedAt : ownSite;
    state.releasedByLibrary = gamesSite == 0;
    CallCounter counter = state.inUse() ? counter(thread, state.type, site, object) : null;
    if (counter != null) {
      counter.releaseCounted(state, object);
    } else {
      state.releasedAt = (char) site;
    }
  }

  /**
   * Whether the release needs no atomic update, which would double the cost of a buffer. It needs
   * none until a second thread has released an object from the same line.
   */
  @ForceInline
  static boolean staysOnThread(CountedState state, ThreadState thread) {
    if (CROSSES_THREADS[state.acquiredAt]) {
      return false;
    }
    if (state.acquiredOn == thread.id) {
      return true;
    }
    // An object that was never acquired has no thread, and says nothing about its line.
    if (state.acquiredOn != 0) {
      CROSSES_THREADS[state.acquiredAt] = true;
    }
    return false;
  }

  /** An owner is in use from its first part that needs a release. */
  static void adopt(Object owner, @Nullable CountedState part) {
    CountedState known = CountedLayout.of(owner).stateOf(owner);
    if (known == null
        || part == null
        || !part.inUse()
        || !known.hasReferences()
        || known.isStale()) {
      return;
    }
    if (!known.inUse()) {
      CallCounter counter = counter(ThreadState.current(), known.type, known.acquiredAt, owner);
      if (counter == null) {
        return;
      }
      counter.acquireCounted(prepare(counter, owner, known), owner);
    }
    part.giveToOwner();
  }

  @DontInline
  static void reportRelease(CountedState state, int site) {
    PoolCounters pool = poolOf(state);
    if (pool != null) {
      STATUS.listener.releasedTooOften(pool, state, site);
    }
  }

  @DontInline
  static void reportUse(CountedState state, int site) {
    PoolCounters pool = poolOf(state);
    if (pool != null) {
      STATUS.listener.usedWithoutReference(pool, state, site);
    }
  }

  /** Returns null if nothing is counted any more. */
  @ForceInline
  static @Nullable CallCounter counter(ThreadState thread, int type, int site, Object object) {
    CallCounter counter = CallCounterTable.recent(thread, type, site);
    return counter != null && counter.hasClass() ? counter : open(thread, type, site, object);
  }

  @DontInline
  private static @Nullable CallCounter open(ThreadState thread, int type, int site, Object object) {
    CallCounter counter = thread.callCounters.enter(type, site, PoolType.of(type));
    // The objects of all classes are counted together, by the counter of the first.
    return counter == null || counter.hasClass() ? counter : counter.of(object);
  }

  /** Returns null if the state's count cannot be trusted. */
  private static @Nullable PoolCounters poolOf(CountedState state) {
    Object object = state.get();
    CallCounter counter =
        object == null || state.isStale() || !STATUS.running
            ? null
            : counter(ThreadState.current(), state.type, state.acquiredAt, object);
    return counter == null ? null : counter.poolCounters;
  }

  /** Gives the object a state in the table, or ends a use whose last release was not seen. */
  @DontInline
  private static CountedState prepare(
      CallCounter counter, Object object, @Nullable CountedState known) {
    if (known != null && known.inUse()) {
      counter.releaseCounted(known, object);
      return known;
    }
    CountedLayout layout = CountedLayout.of(object);
    ObjectState pooled = known == null ? PooledClass.of(object).find(object) : null;
    if (pooled != null) {
      takeFromPool(object, pooled);
    }
    long mark = OwnCost.begin();
    CountedState state = CountedState.forTable(object, counter.pool.type.id, known);
    state.bytes = layout.sizeField == NONE ? 0 : UNSAFE.getInt(object, layout.sizeField);
    boolean isNew = known == null || known.holder == ObjectState.UNSEEN;
    // An object that has come round again is worth a lasting state, however many others were not.
    boolean lasting =
        isNew ? counter.poolCounters.addsLastingState() : ObjectStates.hasRoomForState();
    CountedState added =
        (CountedState) ObjectStates.add(object, layout.stateField, state, lasting, 0);
    added.inTable = true;
    counter.creates += isNew ? 1 : 0;
    OwnCost.end(mark);
    return added;
  }

  /** An object has one state, so a pool that recycles counted objects is left unchecked. */
  private static void takeFromPool(Object object, ObjectState state) {
    PoolCounters pool = Ledger.holderOf(state);
    if (pool != null) {
      pool.pool.hasCountedObjects = true;
      if (state.inUse()) {
        pool.inUseCounter.returnedElsewhere();
      }
    }
    state.holder = ObjectState.UNSEEN;
    ObjectStates.detach(object, state);
  }
}
