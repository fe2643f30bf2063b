package dev.lifeguard.agent.ledger.references;

import static dev.lifeguard.agent.ledger.base.UnsafeFields.NONE;
import static dev.lifeguard.agent.ledger.base.UnsafeFields.UNSAFE;
import static dev.lifeguard.agent.ledger.counters.LedgerStatus.STATUS;

import dev.lifeguard.agent.ledger.Ledger;
import dev.lifeguard.agent.ledger.calls.CallCounter;
import dev.lifeguard.agent.ledger.calls.CallCounterTable;
import dev.lifeguard.agent.ledger.calls.ThreadState;
import dev.lifeguard.agent.ledger.counters.PoolCounters;
import dev.lifeguard.agent.ledger.counters.PoolType;
import dev.lifeguard.agent.ledger.objects.CountedState;
import dev.lifeguard.agent.ledger.objects.ObjectState;
import dev.lifeguard.agent.ledger.objects.ObjectStates;
import jdk.internal.vm.annotation.DontInline;
import jdk.internal.vm.annotation.ForceInline;
import org.jspecify.annotations.Nullable;

/**
 * Counts an object's first reference as an acquire, and the release of its last as a release. All
 * objects of one description belong to one pool, for which the {@link PoolType} itself stands.
 */
final class ReferenceCounting {
  private ReferenceCounting() {}

  /** Unless it {@code needsRelease}, the object gets a count but is not in use. */
  @ForceInline
  static void acquire(
      Object object, @Nullable CountedState known, int type, int ownSite, boolean needsRelease) {
    ThreadState thread = ThreadState.current();
    int gamesSite = (char) thread.referenceSite;
    int site = gamesSite != 0 ? gamesSite : ownSite;
    CallCounter counter = counter(thread, type, site, object);
    if (counter == null) {
      return;
    }
    CountedState state =
        known != null && !known.inUse() ? known : prepare(counter, object, known, needsRelease);
    state.reset(gamesSite == 0);
    if (needsRelease) {
      counter.acquireCounted(state, object);
    } else {
      state.acquiredAt = (char) site;
    }
  }

  @ForceInline
  static void release(
      ThreadState thread, Object object, CountedState state, int gamesSite, int ownSite) {
    int site = gamesSite != 0 ? gamesSite : state.passedAt != 0 ? state.passedAt : ownSite;
    CallCounter counter = counter(thread, state.type, site, object);
    if (counter != null && state.inUse()) {
      state.releasedByLibrary = gamesSite == 0;
      counter.releaseCounted(state, object);
    }
  }

  /** An owner is in use from its first counted part on. */
  static void adopt(Object owner, @Nullable CountedState part) {
    CountedState state = CountedLayout.of(owner).stateOf(owner);
    if (state == null || part == null || !part.inUse() || !state.hasReferences()) {
      return;
    }
    if (!state.inUse()) {
      CallCounter counter = counter(ThreadState.current(), state.type, state.acquiredAt, owner);
      if (counter == null) {
        return;
      }
      counter.creates++;
      counter.acquireCounted(state, owner);
    }
    part.giveToOwner();
  }

  @DontInline
  static void reportRelease(CountedState state, int site) {
    PoolCounters pool = Ledger.holderOf(state);
    if (pool != null) {
      STATUS.listener.releasedTooOften(pool, state, site);
    }
  }

  @DontInline
  static void reportUse(CountedState state, int site) {
    PoolCounters pool = Ledger.holderOf(state);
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

  /** Gives a new object its state, or ends a use whose last release was not seen. */
  @DontInline
  private static CountedState prepare(
      CallCounter counter, Object object, @Nullable CountedState known, boolean needsRelease) {
    if (known != null) {
      counter.releaseCounted(known, object);
      return known;
    }
    CountedLayout layout = CountedLayout.of(object);
    ObjectState pooled = ObjectStates.find(object, layout.stateField);
    if (pooled != null) {
      takeFromPool(object, pooled);
    }
    CountedState state = new CountedState(object, counter.pool.type.id);
    state.bytes = layout.sizeField == NONE ? 0 : UNSAFE.getInt(object, layout.sizeField);
    ObjectStates.add(object, layout.stateField, state, counter.poolCounters.addsLastingState(), 0);
    counter.creates += needsRelease ? 1 : 0;
    return state;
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
