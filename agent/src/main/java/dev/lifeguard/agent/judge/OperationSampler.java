package dev.lifeguard.agent.judge;

import dev.lifeguard.agent.catalog.SiteRegistry;
import dev.lifeguard.agent.ledger.base.StackHeadroom;

/**
 * Chooses the acquires, releases and sweeps that become events: each site's first, and a few a
 * second.
 */
final class OperationSampler {
  private final OperationListener listener;
  private final SiteRegistry sites;
  private final boolean everyOperation;
  private final RateLimiter acquires = new RateLimiter(200, 10);
  private final RateLimiter releases = new RateLimiter(200, 10);
  private final RateLimiter sweeps = new RateLimiter(1_000, 20);
  private final boolean[] releasedAt = new boolean[SiteRegistry.LIMIT + 1];

  OperationSampler(OperationListener listener, SiteRegistry sites, boolean everyOperation) {
    this.listener = listener;
    this.sites = sites;
    this.everyOperation = everyOperation;
  }

  void secondPassed() {
    acquires.secondPassed();
    releases.secondPassed();
    sweeps.secondPassed();
  }

  /** Returns whether it was chosen. */
  boolean acquired(ReportedPool pool, int site, boolean firstAtSite, Object object) {
    boolean chosen = firstAtSite || isChosen(acquires);
    if (chosen) {
      listener.acquired(pool, site, sites.get(site), object);
    }
    return chosen;
  }

  boolean isFirstRelease(int site) {
    return !releasedAt[site];
  }

  void released(ReportedPool pool, int site, Object object) {
    if (isFirstRelease(site) || isChosen(releases)) {
      releasedAt[site] = true;
      listener.released(pool, site, sites.get(site), object);
    }
  }

  void swept(ReportedPool pool, long objects, long nanos) {
    if (isChosen(sweeps)) {
      listener.swept(pool, objects, nanos);
    }
  }

  private boolean isChosen(RateLimiter limit) {
    return everyOperation || (limit.tryAcquire() && StackHeadroom.allowsReporting());
  }
}
