package dev.lifeguard.agent.ledger.counters;

import static dev.lifeguard.agent.ledger.counters.LedgerStatus.STATUS;

import dev.lifeguard.agent.ledger.threads.ThreadHandoffs;
import dev.lifeguard.agent.ledger.threads.ThreadVisit;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Passes what {@link ThreadHandoffs} detects in one pool on to the ledger's listener. */
final class HandoffReports implements ThreadHandoffs.Listener {
  private final WatchedPool pool;

  HandoffReports(WatchedPool pool) {
    this.pool = pool;
  }

  @Override
  public void overlapped(int site, String otherThread, int otherSite) {
    pool.raced = true;
    STATUS.listener.overlapped(pool, site, otherThread, otherSite);
  }

  @Override
  public void tookTurns(String visitor, int visitorSite, @Nullable String visitorStack, int site) {
    STATUS.listener.tookTurns(pool, visitor, visitorSite, visitorStack, site);
  }

  @Override
  public @Nullable ThreadVisit describeCall(int site) {
    return STATUS.listener.describeCall(pool, site);
  }

  @Override
  public List<Object> heldLocks(int site) {
    return STATUS.listener.heldLocks(pool, site);
  }
}
