package dev.lifeguard.agent.judge;

import dev.lifeguard.agent.ledger.PoolCounters;

/** The calls that the judge passes on to the strict level, when that is switched on. */
public interface StrictChecks {
  void acquired(PoolCounters poolCounters, int site, Object object);

  void released(PoolCounters poolCounters, int site, Object object);

  void secondPassed();
}
