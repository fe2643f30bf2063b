package dev.lifeguard.agent.judge;

/** Limits how often something slow is done: a first burst, and then so many each second. */
public final class RateLimiter {
  private final int burst;
  private final int perSecond;

  /** Threads may race on this, which only lets a few more through. */
  private volatile int left;

  public RateLimiter(int burst, int perSecond) {
    this.burst = burst;
    this.perSecond = perSecond;
    left = burst;
  }

  public boolean tryAcquire() {
    int before = left;
    if (before > 0) {
      left = before - 1;
    }
    return before > 0;
  }

  public void secondPassed() {
    left = Math.min(burst, left + perSecond);
  }
}
