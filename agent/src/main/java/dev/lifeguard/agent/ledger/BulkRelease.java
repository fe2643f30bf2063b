package dev.lifeguard.agent.ledger;

import static dev.lifeguard.agent.ledger.counters.PoolCountersRegistry.REGISTRY;

import dev.lifeguard.agent.ledger.base.ContainerReader;
import dev.lifeguard.agent.ledger.base.StackHeadroom;
import dev.lifeguard.agent.ledger.calls.CallCounter;
import dev.lifeguard.agent.ledger.calls.DeferredCalls;
import dev.lifeguard.agent.ledger.calls.ThreadState;
import dev.lifeguard.agent.ledger.counters.PoolCounters;
import dev.lifeguard.agent.ledger.objects.InUseList;
import dev.lifeguard.agent.ledger.objects.ObjectState;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Counts a call that releases many objects: those in an array or a collection, or all that are in
 * use.
 */
final class BulkRelease {
  private BulkRelease() {}

  static void release(CallCounter first, Object pool, Object container, int type) {
    @Nullable Object[] objects = ContainerReader.elements(container);
    if (objects == null) {
      first.pool.unreadable = true;
      return;
    }
    long room = first.room(pool);
    for (int i = 0, count = ContainerReader.count(container, objects); i < count; i++) {
      Object object = objects[i];
      try {
        CallCounter counter = object == null ? null : first.of(object);
        if (object != null && counter != null && counter.releaseOwn(object, type) && room-- <= 0) {
          counter.discards++;
        }
      } catch (StackOverflowError notCounted) {
        DeferredCalls.QUEUE.add(DeferredCalls.RELEASE, type, (char) first.key, pool, object);
      }
    }
  }

  /**
   * After an overflow in the pool's own method, any element may or may not have reached the pool.
   */
  static void ended(@Nullable Object container, @Nullable Throwable thrown) {
    if (container == null || !(thrown instanceof StackOverflowError)) {
      return;
    }
    @Nullable Object[] objects = ContainerReader.elements(container);
    for (int i = 0; objects != null && i < ContainerReader.count(container, objects); i++) {
      DeferredCalls.QUEUE.add(DeferredCalls.INTERRUPTED_RELEASE, 0, 0, null, objects[i]);
    }
  }

  static void releaseAll(@Nullable CallCounter counter) {
    if (counter == null) {
      return;
    }
    DeferredCalls.QUEUE.requireTurn();
    StackHeadroom.requireForCounting();
    // A deferred call may be counted by another thread than the one that made it.
    CallCounter own =
        DeferredCalls.QUEUE.isReplaying()
            ? ThreadState.current().callCounters.findOrAdd(counter.key, counter.pool)
            : counter;
    InUseList inUseList = counter.threadState.inUseListOf(counter.pool);
    synchronized (inUseList) {
      List<ObjectState> states = inUseList.states;
      int others = 0;
      for (int i = 0; i < states.size(); i++) {
        ObjectState state = states.get(i);
        Object object = state.get();
        PoolCounters poolCounters = REGISTRY.find(state.holder);
        if (object != null && poolCounters != null && poolCounters.pool == counter.pool) {
          own.release(null, object, 0);
        } else if (object != null && poolCounters != null && counter.pool.type.perThread) {
          states.set(others++, state);
        }
      }
      while (states.size() > others) {
        states.remove(states.size() - 1);
      }
    }
  }
}
