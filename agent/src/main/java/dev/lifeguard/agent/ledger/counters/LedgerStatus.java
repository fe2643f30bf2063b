package dev.lifeguard.agent.ledger.counters;

import org.jspecify.annotations.Nullable;

/** Whether the ledger is counting, whom it reports to, and what made it stop. */
public final class LedgerStatus {
  public static final LedgerStatus STATUS = new LedgerStatus();

  private static final LedgerListener NO_LISTENER = new LedgerListener() {};

  public volatile LedgerListener listener = NO_LISTENER;
  public volatile boolean running;
  public boolean reportsEveryOperation;
  public volatile @Nullable Throwable failure;

  /** Acquires from all pools, a little behind. Threads may lose each other's additions. */
  public long clock;

  private LedgerStatus() {}

  /**
   * Records the first failure, if there is one. It may run with no heap left, so it only sets
   * fields.
   */
  public void stop(@Nullable Throwable cause) {
    if (running) {
      failure = cause;
    }
    running = false;
    listener = NO_LISTENER;
  }
}
