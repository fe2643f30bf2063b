package dev.lifeguard.agent.judge.leak;

import java.util.concurrent.TimeUnit;

/** A token bucket that keeps the background searches under 1% of a core. */
final class SearchBudget {
  private static final double SHARE_OF_A_CORE = 0.006;
  private static final long CAPACITY_NANOS = TimeUnit.MILLISECONDS.toNanos(200);

  /** A search that took longer than this for each object was cold, or waited for a core. */
  private static final long MAX_NANOS_PER_OBJECT = 300;

  private double creditNanos = CAPACITY_NANOS;
  private long refilledAt;

  SearchBudget(long nowNanos) {
    refilledAt = nowNanos;
  }

  boolean allowsSearch(long nowNanos) {
    creditNanos =
        Math.min((double) CAPACITY_NANOS, creditNanos + (nowNanos - refilledAt) * SHARE_OF_A_CORE);
    refilledAt = nowNanos;
    return creditNanos > 0;
  }

  /** A game with one leak often has more, and the searches that proved it must not delay them. */
  void refill() {
    creditNanos = CAPACITY_NANOS;
  }

  void charge(long elapsedNanos, long objects) {
    creditNanos -= (double) Math.min(elapsedNanos, objects * MAX_NANOS_PER_OBJECT);
  }
}
