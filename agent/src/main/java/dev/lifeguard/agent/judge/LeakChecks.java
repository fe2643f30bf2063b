package dev.lifeguard.agent.judge;

import dev.lifeguard.agent.ledger.counters.PoolCounters;
import dev.lifeguard.agent.ledger.objects.ObjectState;
import java.util.Map;

/** The calls that the judge passes on to leak detection. */
public interface LeakChecks {
  /** On the game's thread. Returns whether this object's release must be passed on too. */
  boolean acquired(PoolCounters counters, ReportedPool pool, int site, ObjectState state);

  /** On the game's thread. */
  void released(int site, ObjectState state);

  /** On the game's thread. */
  void frameEnded();

  /** On the agent's thread, a few times a second. It may search the heap. */
  void checkInBackground();

  /** The last check, which counts what was lost since the one before. */
  void checkAtExit();

  /** The findings that stand, by key. */
  Map<String, Finding> findings();
}
