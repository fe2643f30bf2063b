package dev.lifeguard.agent.judge;

import dev.lifeguard.agent.catalog.SiteRegistry;
import dev.lifeguard.agent.ledger.base.StackHeadroom;

/**
 * Chooses the acquires, releases and sweeps that become events: each site's first, and a few a
 * second.
 */
final class OperationSampler {
  /** A site's first sample may be written later, with no stack from JFR. It then gets another. */
  private static final byte UNSAMPLED = 0;

  private static final byte SAMPLED_EARLY = 1;
  private static final byte SAMPLED = 2;

  /** The samples of either acquires or releases. */
  private final class Samples {
    final WeightedSampler sampler = new WeightedSampler();
    final byte[] progress = new byte[SiteRegistry.LIMIT + 1];

    /** The weight of this operation's event, or 0 if it gets none. */
    int weigh(ReportedPool pool, int site, long operations) {
      byte now = listener.writesAtOnce(pool) ? SAMPLED : SAMPLED_EARLY;
      if (everyOperation) {
        progress[site] = now;
        return 1;
      }
      boolean due = sampler.add(site, operations) || progress[site] < now;
      if (!due || !StackHeadroom.allowsReporting()) {
        return 0;
      }
      progress[site] = now;
      return sampler.take(site);
    }
  }

  private final OperationListener listener;
  private final SiteRegistry sites;
  private final boolean everyOperation;
  private final Samples acquires = new Samples();
  private final Samples releases = new Samples();
  private final RateLimiter sweeps = new RateLimiter(1_000, 20);

  OperationSampler(OperationListener listener, SiteRegistry sites, boolean everyOperation) {
    this.listener = listener;
    this.sites = sites;
    this.everyOperation = everyOperation;
  }

  void secondPassed() {
    acquires.sampler.secondPassed();
    releases.sampler.secondPassed();
    sweeps.secondPassed();
  }

  /** The object is the last of {@code count}. Returns whether it was chosen. */
  boolean acquired(ReportedPool pool, int site, Object object, long count) {
    int weight = acquires.weigh(pool, site, count);
    if (weight > 0) {
      listener.acquired(pool, site, sites.get(site), object, weight);
    }
    return weight > 0;
  }

  boolean isFirstRelease(int site) {
    return releases.progress[site] == UNSAMPLED;
  }

  void released(ReportedPool pool, int site, Object object, long count) {
    int weight = releases.weigh(pool, site, count);
    if (weight > 0) {
      listener.released(pool, site, sites.get(site), object, weight);
    }
  }

  void faultFound(Finding finding) {
    if (finding.duringFaultyCall) {
      listener.misused(finding);
    }
  }

  void swept(ReportedPool pool, long objects, long nanos) {
    if (everyOperation || (sweeps.tryAcquire() && StackHeadroom.allowsReporting())) {
      listener.swept(pool, objects, nanos);
    }
  }
}
