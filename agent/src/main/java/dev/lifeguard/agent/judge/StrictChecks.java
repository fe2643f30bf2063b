package dev.lifeguard.agent.judge;

import dev.lifeguard.agent.catalog.Site;
import dev.lifeguard.agent.ledger.counters.PoolCounters;
import dev.lifeguard.agent.ledger.objects.ObjectState;
import org.jspecify.annotations.Nullable;

/** The calls that the judge passes on to the strict level, when that is switched on. */
public interface StrictChecks {
  void acquired(PoolCounters poolCounters, int site, Object object);

  void released(PoolCounters poolCounters, int site, Object object);

  /**
   * The last line of the game's that read, wrote, called or passed on the object since its last
   * acquire, or null if none is known. Any thread may ask, also after the object was collected.
   */
  @Nullable Site lastUse(ObjectState state);

  /** Whether the current thread is in a pool's own method, or in one that disposes. */
  boolean isInsidePool();

  void secondPassed();
}
