package dev.lifeguard.agent.performance;

/**
 * A token bucket for events that can only be counted after they have been written. Once it is
 * empty, it stays spent until it is half full again, so that settings seldom change.
 */
final class EventBudget {
  private final double perSecond;
  private final double burst;
  private double allowance;
  private long counted = -1;
  private boolean spent;

  EventBudget(double perSecond, double burst) {
    this.perSecond = perSecond;
    this.burst = burst;
    allowance = burst;
  }

  /** Takes the time since the last call, and the number or size of the events so far. */
  void update(long nanos, long total) {
    long added = counted < 0 ? 0 : total - counted;
    counted = total;
    allowance = Math.min(burst, allowance + perSecond * nanos / 1e9 - added);
    spent = allowance <= (spent ? burst / 2 : 0);
  }

  /** For events that go on at the same rate while it is spent, and so must run up no debt. */
  void forgiveDebt() {
    allowance = Math.max(0, allowance);
  }

  boolean isSpent() {
    return spent;
  }
}
