package dev.lifeguard.agent.judge;

import dev.lifeguard.agent.catalog.CoverageNotes;
import dev.lifeguard.agent.catalog.SiteRegistry;
import dev.lifeguard.agent.judge.ReportedPool.SiteTotals;
import dev.lifeguard.agent.ledger.Ledger;
import dev.lifeguard.agent.ledger.counters.PoolCounters;
import dev.lifeguard.agent.ledger.counters.PoolTotals;
import dev.lifeguard.agent.ledger.counters.SiteCounters;
import java.util.List;

/**
 * Reads the whole ledger into the pools' figures. It runs beside the game, never on its threads.
 */
final class LedgerScan {
  private final ReportedPools pools;
  private final Exemptions exemptions;
  private final CoverageNotes notes;

  LedgerScan(ReportedPools pools, Exemptions exemptions, CoverageNotes notes) {
    this.pools = pools;
    this.exemptions = exemptions;
    this.notes = notes;
  }

  /** With {@code last}, pools that were only ever prewarmed are included too. */
  void take(boolean last) {
    List<PoolCounters> allCounters = Ledger.allCounters();
    Ledger.countInUseBySite(allCounters);
    for (ReportedPool pool : pools.all()) {
      start(pool);
    }
    for (PoolCounters poolCounters : allCounters) {
      boolean collected = poolCounters.pool.refersTo(null);
      if (poolCounters.pool.confirmed() && (poolCounters.reportedAs != 0 || last || collected)) {
        add(poolCounters, pools.of(poolCounters, null), collected);
      }
      if (collected) {
        poolCounters.close();
      }
    }
    for (ReportedPool pool : pools.all()) {
      pool.totals.peakInUse = Math.max(pool.totals.peakInUse, pool.totals.inUse);
      // A game's one pool may be collected as the game ends, which must change no figure.
      if (pool.instances == 1 && pool.retiredInstances == 1) {
        pool.totals.idle = pool.idleWhenRetired;
      }
    }
  }

  private static void start(ReportedPool pool) {
    long peak = pool.totals.peakInUse;
    pool.totals = new PoolTotals();
    pool.totals.add(pool.retired);
    pool.totals.peakInUse = peak;
    pool.instances = pool.retiredInstances;
    for (SiteTotals site : pool.sites.values()) {
      site.acquires = site.retiredAcquires;
      site.releases = site.retiredReleases;
      site.inUse = site.retiredInUse;
      site.handovers = 0;
    }
  }

  private void add(PoolCounters poolCounters, ReportedPool pool, boolean collected) {
    PoolTotals totals = poolCounters.read();
    if (collected) {
      pool.idleWhenRetired = totals.idle;
      totals.idle = 0;
      pool.retired.add(totals);
      pool.retiredInstances++;
    }
    pool.totals.add(totals);
    pool.instances += poolCounters.pool.instances();
    if (pool.instances > 1) {
      pool.naming.hasSeveralInstances();
    }
    exemptions.noteIfExempt(poolCounters, pool);
    for (SiteCounters siteCounters : poolCounters.sites()) {
      long inUse = siteCounters.inUse + siteCounters.collected;
      SiteTotals site = pool.site(siteCounters.site);
      site.acquires += siteCounters.acquires;
      site.releases += siteCounters.releases;
      site.inUse += inUse;
      site.handovers += siteCounters.handovers;
      if (collected) {
        site.retiredAcquires += siteCounters.acquires;
        site.retiredReleases += siteCounters.releases;
        site.retiredInUse += inUse;
      }
      if (siteCounters.site == SiteRegistry.UNKNOWN) {
        notes.add(
            "Some calls to "
                + pool.name()
                + " came through a method reference, reflection or code that was already running."
                + " They are counted, but their lines are unknown.");
      }
    }
  }
}
