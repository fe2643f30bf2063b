package dev.lifeguard.reports.reading;

import dev.lifeguard.reports.model.Counts;
import dev.lifeguard.reports.model.CreationCost;
import dev.lifeguard.reports.model.Finding;
import dev.lifeguard.reports.model.FindingKind;
import dev.lifeguard.reports.model.FindingRuns;
import dev.lifeguard.reports.model.Pool;
import dev.lifeguard.reports.model.Run;
import dev.lifeguard.reports.model.Site;
import dev.lifeguard.reports.model.SiteUse;
import dev.lifeguard.reports.sizing.Sizing;
import dev.lifeguard.reports.sizing.SizingFinding;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** One pool over all the runs that had it. */
final class MergedPool {
  private final Map<String, SiteUse> sites = new LinkedHashMap<>();
  private Counts counts = new Counts(0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0);
  private CreationCost creation = CreationCost.UNKNOWN;
  private int runs;
  private long suggestedMax;
  private @Nullable FindingKind distortedBy;
  private Pool fullest;
  private final WrongSizeRuns undersized = new WrongSizeRuns(Sizing.UNDERSIZED);
  private final WrongSizeRuns oversized = new WrongSizeRuns(Sizing.OVERSIZED);

  MergedPool(Pool first) {
    fullest = first;
    distortedBy = first.distortedBy();
  }

  void add(Pool pool, Run run) {
    runs++;
    counts = counts.plus(pool.counts());
    creation = creation.measured() ? creation : pool.creation();
    addDemand(pool);
    if (pool.counts().peakInUse() > fullest.counts().peakInUse()) {
      fullest = pool;
    }
    for (SiteUse use : pool.sites()) {
      Site site = use.site();
      sites.merge(site == null ? "" : site.className() + ' ' + site, use, MergedPool::sum);
    }
    undersized.offer(pool, run);
    oversized.offer(pool, run);
  }

  /** A run with a fault counts only while no run without one is known. */
  private void addDemand(Pool pool) {
    if (distortedBy != null && pool.distortedBy() == null) {
      distortedBy = null;
      suggestedMax = 0;
    }
    if (distortedBy != null || pool.distortedBy() == null) {
      suggestedMax = Math.max(suggestedMax, pool.suggestedMax());
    }
  }

  Pool total() {
    List<SiteUse> busiestFirst = new ArrayList<>(sites.values());
    busiestFirst.sort((one, other) -> Long.compare(other.operations(), one.operations()));
    return new Pool(
        fullest.name(),
        fullest.type(),
        fullest.facts(),
        creation,
        counts,
        suggestedMax,
        distortedBy,
        runs,
        List.copyOf(busiestFirst),
        fullest.timeline());
  }

  /**
   * A sizing finding that holds for every run: a pool that one run found too large stays as it is
   * if another run needed it. The function numbers the pools that would share a fingerprint.
   */
  Optional<Finding> sizingFinding(List<Run> allRuns, long cap, ToIntFunction<String> numbering) {
    WrongSizeRuns wrongSize = undersized.found.isEmpty() ? oversized : undersized;
    Pool example = wrongSize.example;
    if (example == null || (wrongSize == oversized && !Sizing.hasSurplus(example, suggestedMax))) {
      return Optional.empty();
    }
    SizingFinding sizingFinding = new SizingFinding(wrongSize.sizing, example, suggestedMax, cap);
    Finding finding = sizingFinding.finding(numbering.applyAsInt(sizingFinding.fingerprint()));
    FindingRuns own = new FindingRuns(List.of(), 0, wrongSize.exampleSource, example.timeline());
    return Optional.of(MergedFinding.total(finding.withTotals(0, own), wrongSize.found, allRuns));
  }

  private static SiteUse sum(SiteUse one, SiteUse other) {
    return new SiteUse(
        one.site(),
        one.acquires() + other.acquires(),
        one.releases() + other.releases(),
        one.inUse() + other.inUse());
  }

  /** The runs in which the pool had the wrong size in one way, and the worst of them. */
  private static final class WrongSizeRuns {
    private final Sizing sizing;
    private @Nullable Pool example;
    private String exampleSource = "";
    private final List<FindingRuns.InRun> found = new ArrayList<>();

    WrongSizeRuns(Sizing sizing) {
      this.sizing = sizing;
    }

    void offer(Pool pool, Run run) {
      long wasted = sizing.wasted(pool);
      if (wasted > 0) {
        found.add(new FindingRuns.InRun(run.id(), run.source(), wasted));
        if (example == null || wasted > sizing.wasted(example)) {
          example = pool;
          exampleSource = run.source();
        }
      }
    }
  }
}
