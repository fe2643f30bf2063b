package dev.lifeguard.agent.judge;

import dev.lifeguard.agent.ledger.counters.PoolCounters;
import dev.lifeguard.agent.ledger.objects.ObjectState;

/** The calls that the judge passes on while the JUnit extension checks tests. */
public interface TestListener {
  void acquired(PoolCounters counters, int site, Object object, ObjectState state);

  void released(PoolCounters counters, Object object);

  /** The pool is about to hold this object twice. */
  void releasedTwice(PoolCounters counters, ObjectState state);

  /** Whether the current test has yet to show this fault, and so needs a finding of its own. */
  boolean isNewToTest(String findingId);

  /** A fault has just happened. An earlier test may have added a finding with the same id. */
  void observed(Finding finding);

  /** A known fault has shown again; with {@code counted}, as another occurrence. */
  void amended(Finding finding, boolean counted);
}
