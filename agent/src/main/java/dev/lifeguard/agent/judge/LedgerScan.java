package dev.lifeguard.agent.judge;

import dev.lifeguard.agent.catalog.CoverageNotes;
import dev.lifeguard.agent.catalog.SiteRegistry;
import dev.lifeguard.agent.judge.ReportedPool.SiteTotals;
import dev.lifeguard.agent.ledger.Ledger;
import dev.lifeguard.agent.ledger.PoolCounters;
import dev.lifeguard.agent.ledger.PoolTotals;
import dev.lifeguard.agent.ledger.SiteCounters;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads the whole ledger into the pools' figures. It runs beside the game, never on its threads.
 */
final class LedgerScan implements Ledger.Census {
  private static final int HABIT = 4;

  private final ReportedPools pools;
  private final Exemptions exemptions;
  private final CoverageNotes notes;
  private final FullCollections fullCollections = new FullCollections();

  private @Nullable PoolCounters lastPoolCounters;
  private @Nullable SiteCounters lastSiteCounters;

  LedgerScan(ReportedPools pools, Exemptions exemptions, CoverageNotes notes) {
    this.pools = pools;
    this.exemptions = exemptions;
    this.notes = notes;
  }

  /** With {@code last}, pools that were only ever prewarmed are included too. */
  void take(boolean last) {
    // Asked first, so that the census finds all that such a collection took.
    boolean wholeHeap = fullCollections.happened();
    List<PoolCounters> allCounters = Ledger.allCounters();
    for (PoolCounters poolCounters : allCounters) {
      for (SiteCounters siteCounters : poolCounters.sites()) {
        Survivors survivors =
            siteCounters.notes instanceof Survivors known ? known : new Survivors();
        siteCounters.notes = survivors;
        survivors.startCensus(siteCounters, poolCounters.clock);
      }
    }
    Ledger.takeCensus(this);
    lastPoolCounters = null;
    lastSiteCounters = null;
    for (ReportedPool pool : pools.all()) {
      start(pool);
    }
    for (PoolCounters poolCounters : allCounters) {
      boolean collected = poolCounters.pool.refersTo(null);
      boolean gone = collected;
      if (poolCounters.pool.confirmed() && (poolCounters.notes != null || last || collected)) {
        ReportedPool pool = pools.of(poolCounters, null);
        addCollected(poolCounters);
        gone = collected && !leavesALeak(poolCounters, pool, wholeHeap);
        add(poolCounters, pool, gone, wholeHeap && !collected);
      }
      if (gone) {
        poolCounters.close();
      }
    }
    for (ReportedPool pool : pools.all()) {
      pool.totals.peakInUse = Math.max(pool.totals.peakInUse, pool.totals.inUse);
    }
  }

  @Override
  public void inUse(PoolCounters poolCounters, int site, float stamp) {
    SiteCounters siteCounters = lastSiteCounters;
    if (siteCounters == null || poolCounters != lastPoolCounters || siteCounters.site != site) {
      siteCounters = poolCounters.site(site);
      lastPoolCounters = poolCounters;
      lastSiteCounters = siteCounters;
    }
    if (siteCounters.notes instanceof Survivors survivors) {
      survivors.add(stamp);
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
      site.lost = site.retiredLost;
      site.piledUp = 0;
      site.growing = 0;
    }
  }

  private static void addCollected(PoolCounters poolCounters) {
    synchronized (poolCounters) {
      for (SiteCounters siteCounters : poolCounters.sites()) {
        if (siteCounters.notes instanceof Survivors survivors) {
          survivors.addCollected(siteCounters.lostStamps);
        }
      }
    }
  }

  /**
   * A collected pool takes its verdicts with it, unless the objects that piled up are still there,
   * or it is the game's one such pool and a chance collection took it as {@code main} returned.
   */
  private static boolean leavesALeak(
      PoolCounters poolCounters, ReportedPool pool, boolean wholeHeap) {
    boolean busy = isBusy(poolCounters);
    boolean endedWithTheGame = busy && !wholeHeap && pool.instances == 0;
    poolCounters.read(); // Brings the books up to date.
    for (SiteCounters siteCounters : poolCounters.sites()) {
      if (siteCounters.notes instanceof Survivors survivors
          && (endedWithTheGame || survivors.inUse > siteCounters.lost)
          && survivors.piledUp(siteCounters, busy) > 0) {
        return true;
      }
    }
    return false;
  }

  private static boolean isBusy(PoolCounters poolCounters) {
    return Ledger.clock - poolCounters.lastActive <= Ledger.clock / 4;
  }

  private void add(PoolCounters poolCounters, ReportedPool pool, boolean gone, boolean reachable) {
    PoolTotals totals = poolCounters.read();
    pool.totals.add(totals);
    pool.instances += poolCounters.pool.instances();
    if (gone) {
      pool.retired.add(totals);
      pool.retiredInstances++;
    }
    boolean judged = exemptions.isJudged(poolCounters.pool);
    exemptions.noteIfExempt(poolCounters, pool);
    boolean busy = isBusy(poolCounters);
    for (SiteCounters siteCounters : poolCounters.sites()) {
      Survivors survivors = siteCounters.notes instanceof Survivors known ? known : new Survivors();
      proveLosses(survivors, siteCounters, totals.acquires + totals.releases, reachable);
      long lost = judged ? survivors.provenLost : 0;
      SiteTotals site = pool.site(siteCounters.site);
      site.acquires += siteCounters.acquires;
      site.releases += siteCounters.releases;
      site.inUse += survivors.inUse + siteCounters.lost;
      site.lost += lost;
      if (gone) {
        site.retiredAcquires += siteCounters.acquires;
        site.retiredReleases += siteCounters.releases;
        site.retiredInUse += survivors.inUse + siteCounters.lost;
        site.retiredLost += lost;
      } else if (judged) {
        site.piledUp += survivors.piledUp(siteCounters, busy);
        site.growing += survivors.growing(busy);
      }
      if (siteCounters.site == SiteRegistry.UNKNOWN) {
        notes.add(
            "Some calls to "
                + pool.name
                + " came through a method reference, reflection or code that was already running."
                + " They are counted, but their lines are unknown.");
      }
    }
  }

  /** A pool has outlived its objects if it was used again, or survived a full collection. */
  private static void proveLosses(
      Survivors survivors, SiteCounters siteCounters, long operations, boolean reachable) {
    // Dropping an object or two just before the end is no habit of losing them.
    long needed = survivors.noticedLost < HABIT ? HABIT * HABIT : 1;
    if (operations - survivors.operationsWhenNoticed >= needed) {
      survivors.provenLost = survivors.noticedLost;
    }
    if (survivors.provenLost == survivors.noticedLost
        || siteCounters.lost > survivors.noticedLost) {
      survivors.noticedLost = siteCounters.lost;
      survivors.operationsWhenNoticed = operations;
    }
    if (reachable && !survivors.allInFlight(siteCounters)) {
      survivors.provenLost = survivors.noticedLost;
    }
  }
}
