package dev.lifeguard.agent.judge.testing;

import dev.lifeguard.agent.ledger.base.WeakIdentityKey;
import dev.lifeguard.agent.ledger.counters.PoolCounters;
import dev.lifeguard.agent.ledger.objects.CountedState;
import dev.lifeguard.agent.ledger.objects.ObjectState;
import org.jspecify.annotations.Nullable;

/**
 * The latest acquire of one object. It outlives a lost object, so no verdict depends on a
 * collection. It is reused, so a test that measures its own garbage sees none of ours once warm.
 */
final class AcquiredObject extends WeakIdentityKey {
  final Class<?> type;

  PoolCounters counters;
  ObjectState state;
  int site;

  /** Null if this acquire was not sampled. */
  @Nullable CallStack stack;

  @Nullable Scope scope;
  volatile boolean released;

  AcquiredObject(Object object, PoolCounters counters, ObjectState state) {
    super(object);
    type = object.getClass();
    this.counters = counters;
    this.state = state;
  }

  /** A buffer may have been handed on to a line that must release it in the acquirer's place. */
  int answeringSite() {
    return state instanceof CountedState ? state.acquireSite() : site;
  }
}
