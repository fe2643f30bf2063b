package dev.lifeguard.agent.judge;

import dev.lifeguard.agent.ledger.counters.PoolCounters;
import dev.lifeguard.agent.ledger.objects.ObjectState;
import java.util.Map;

/** For a judge that never searches the heap. */
public final class NoLeakChecks implements LeakChecks {
  @Override
  public boolean acquired(PoolCounters counters, ReportedPool pool, int site, ObjectState state) {
    return false;
  }

  @Override
  public void released(int site, ObjectState state) {}

  @Override
  public void frameEnded() {}

  @Override
  public void checkInBackground() {}

  @Override
  public void checkAtExit() {}

  @Override
  public Map<String, Finding> findings() {
    return Map.of();
  }
}
