package dev.lifeguard.agent.judge.leak;

import dev.lifeguard.agent.catalog.CoverageNotes;
import dev.lifeguard.agent.catalog.SiteRegistry;
import dev.lifeguard.agent.judge.ReportedPool;
import dev.lifeguard.agent.judge.releaseall.ReleaseAllFinder;
import dev.lifeguard.agent.ledger.Ledger;
import dev.lifeguard.agent.ledger.counters.PoolCounters;
import dev.lifeguard.agent.ledger.counters.SiteCounters;
import dev.lifeguard.agent.ledger.objects.ObjectState;
import dev.lifeguard.agent.text.Text;
import java.util.ArrayList;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Finds the history of each pool object and site, and drops those of pools that are collected. */
final class Histories {
  /** A history takes about a kilobyte, and together they may take this part of the heap. */
  private static final int HEAP_DIVISOR = 32;

  private static final int HISTORY_BYTES = 1024;

  private final long limit = Runtime.getRuntime().maxMemory() / HEAP_DIVISOR / HISTORY_BYTES;
  private final SiteRegistry siteRegistry;
  private final CoverageNotes notes;
  private final Function<PoolCounters, @Nullable ReportedPool> judgedPool;
  private final ReleaseAllFinder releaseAll;
  private final IdentityHashMap<PoolCounters, PoolHistory> byCounters = new IdentityHashMap<>();
  private final Map<Long, AcquireLine> lines = new LinkedHashMap<>();

  final List<PoolHistory> pools = new ArrayList<>();
  final List<SiteHistory> sites = new ArrayList<>();

  /** {@code judgedPool} returns null for a pool whose use is not to be judged. */
  Histories(
      SiteRegistry siteRegistry,
      CoverageNotes notes,
      Function<PoolCounters, @Nullable ReportedPool> judgedPool,
      ReleaseAllFinder releaseAll) {
    this.siteRegistry = siteRegistry;
    this.notes = notes;
    this.judgedPool = judgedPool;
    this.releaseAll = releaseAll;
  }

  Collection<AcquireLine> lines() {
    return lines.values();
  }

  long provenLines() {
    return lines.values().stream().filter(line -> line.leakProven && !line.droppedByDesign).count();
  }

  /** Whether any line has a verdict that the game's last releases may have overturned. */
  boolean anyVerdict() {
    return lines.values().stream().anyMatch(line -> line.growing + line.piledUp > 0);
  }

  /** Adds a history for each site of each live pool that has objects out. */
  void addNew() {
    for (PoolCounters counters : Ledger.allCounters()) {
      PoolHistory pool = byCounters.get(counters);
      boolean worthIt = pool != null || (!counters.pool.refersTo(null) && counters.inUse() > 0);
      ReportedPool reported = worthIt ? judgedPool.apply(counters) : null;
      if (reported == null) {
        forget(pool);
      } else if (sites.size() >= limit) {
        notes.addBlockingCheck(
            "Only "
                + Text.count(limit, "acquiring line")
                + " of the pool objects that were alive at one time"
                + " were checked for leaks. A larger heap raises this limit.");
      } else {
        addSites(pool != null ? pool : addPool(counters, reported));
      }
    }
  }

  /** The history of the site that acquired an object in use, or null if it has none. */
  @Nullable SiteHistory of(ObjectState state) {
    PoolHistory pool =
        state.inUse() && state.mayLeak() ? byCounters.get(Ledger.holderOf(state)) : null;
    return pool == null ? null : find(pool, state.acquireSite());
  }

  /** The reported pool of an idle object, or null if that is a resource or is not judged. */
  @Nullable ReportedPool poolOfIdle(ObjectState state) {
    PoolCounters counters = state.idle() ? Ledger.holderOf(state) : null;
    return counters == null || counters.pool.type.resource ? null : judgedPool.apply(counters);
  }

  /** Their lines keep the counts. */
  void dropCollectedPools() {
    pools.removeIf(
        pool -> pool.counters.pool.refersTo(null) && byCounters.remove(pool.counters) != null);
    sites.removeIf(site -> !byCounters.containsKey(site.pool.counters));
  }

  /** A pool turned out to be misused or misdescribed in a way that explains its losses. */
  private void forget(@Nullable PoolHistory pool) {
    if (pool != null) {
      byCounters.remove(pool.counters);
      pools.remove(pool);
      sites.removeAll(pool.sites);
      lines.values().removeIf(line -> line.pool == pool.reported);
    }
  }

  private PoolHistory addPool(PoolCounters counters, ReportedPool reported) {
    PoolHistory pool = new PoolHistory(counters, reported, releaseAll);
    byCounters.put(counters, pool);
    pools.add(pool);
    return pool;
  }

  private void addSites(PoolHistory pool) {
    pool.counters.read();
    for (SiteCounters counters : pool.counters.sites()) {
      if (counters.acquires + counters.handovers > 0 && find(pool, counters.site) == null) {
        long key = (long) pool.reported.id << Integer.SIZE | counters.site;
        AcquireLine line = lines.get(key);
        if (line == null) {
          line = new AcquireLine(pool.reported, counters.site, siteRegistry.get(counters.site));
          lines.put(key, line);
        }
        SiteHistory site = new SiteHistory(pool, counters, line);
        pool.sites.add(site);
        sites.add(site);
      }
    }
  }

  private static @Nullable SiteHistory find(PoolHistory pool, int site) {
    for (int i = 0; i < pool.sites.size(); i++) {
      if (pool.sites.get(i).counters.site == site) {
        return pool.sites.get(i);
      }
    }
    return null;
  }
}
