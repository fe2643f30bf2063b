package dev.lifeguard.agent.ledger;

import dev.lifeguard.agent.ledger.counters.LedgerListener;
import dev.lifeguard.agent.ledger.counters.Misuse;
import dev.lifeguard.agent.ledger.counters.PoolCounters;
import dev.lifeguard.agent.ledger.counters.WatchedPool;
import dev.lifeguard.agent.ledger.objects.ObjectState;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Runs a fresh ledger for each test, and writes down the faults that it detects. */
final class RecordingListener implements LedgerListener, BeforeEachCallback, AfterEachCallback {
  final List<String> faults = new CopyOnWriteArrayList<>();

  /** What a search of the stack and the heap would find. */
  final List<Object> locks = new ArrayList<>();

  @Override
  public void beforeEach(ExtensionContext context) {
    Ledger.start(this, false);
  }

  @Override
  public void afterEach(ExtensionContext context) {
    Throwable failure = Ledger.failure();
    Ledger.stop();
    Ledger.forget();
    if (failure != null) {
      throw new AssertionError("A hook failed", failure);
    }
  }

  @Override
  public void misused(
      Misuse misuse,
      PoolCounters poolCounters,
      ObjectState state,
      int site,
      int releasedAt,
      int acquiredAt,
      PoolCounters from) {
    faults.add(misuse + " at " + site);
  }

  @Override
  public List<Object> heldLocks(WatchedPool pool, int site) {
    return locks;
  }

  @Override
  public void overlapped(WatchedPool pool, int site, String otherThread, int otherSite) {
    faults.add("overlap of " + site + " and " + otherSite);
  }

  @Override
  public void tookTurns(WatchedPool pool, String visitor, int visitorSite, String stack, int site) {
    faults.add("turns of " + visitorSite + " and " + site);
  }
}
