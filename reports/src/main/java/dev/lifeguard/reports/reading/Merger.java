package dev.lifeguard.reports.reading;

import dev.lifeguard.reports.model.Finding;
import dev.lifeguard.reports.model.Pool;
import dev.lifeguard.reports.model.PoolCall;
import dev.lifeguard.reports.model.PoolFacts;
import dev.lifeguard.reports.model.Report;
import dev.lifeguard.reports.model.Run;
import dev.lifeguard.reports.model.Site;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Adds runs up into one report. Of each run it keeps one {@link Run} and a count for each finding;
 * otherwise its memory follows the distinct pools, sites and findings.
 */
public final class Merger {
  private final List<Run> runs = new ArrayList<>();
  private final Map<String, MergedPool> pools = new LinkedHashMap<>();
  private final Map<String, MergedFinding> findings = new HashMap<>();
  private final Set<String> notes = new LinkedHashSet<>();
  private final Map<String, List<PoolCall>> poolCalls = new HashMap<>();
  private final MergedPerformance performance = new MergedPerformance();

  /** Takes a run that it has not had before. */
  public void add(RecordedRun figures) {
    runs.add(figures.run());
    performance.add(figures.performance());
    notes.addAll(figures.notes());
    poolCalls.putAll(figures.poolCalls());
    for (Finding finding : figures.findings()) {
      findings
          .computeIfAbsent(finding.fingerprint(), unused -> new MergedFinding(finding))
          .add(finding);
    }
    // Two pools of one run stay two, even if they look alike.
    Map<String, Integer> duplicates = new HashMap<>();
    for (Pool pool : figures.pools()) {
      String identity = identity(pool);
      MergedPool merged =
          pools.computeIfAbsent(
              identity + '\n' + duplicates.merge(identity, 1, Integer::sum),
              unused -> new MergedPool(pool));
      merged.add(pool, figures.run());
    }
  }

  /** The report on all runs so far, with sizing findings. */
  public Report report() {
    List<Pool> allPools = new ArrayList<>();
    Map<String, Finding> allFindings = new HashMap<>();
    findings.forEach((fingerprint, finding) -> allFindings.put(fingerprint, finding.total(runs)));
    Map<String, Integer> duplicates = new HashMap<>();
    Map<String, Long> capByMaker = new HashMap<>();
    for (MergedPool pool : pools.values()) {
      Pool total = pool.total();
      allPools.add(total);
      capByMaker.merge(maker(total), total.suggestedMax(), Math::max);
    }
    Iterator<Pool> totals = allPools.iterator();
    for (MergedPool pool : pools.values()) {
      Pool total = totals.next();
      // A keyed pool has one cap for all its types, though each class has its own row.
      long cap =
          total.facts().capPerKey()
              ? capByMaker.getOrDefault(maker(total), 0L)
              : total.suggestedMax();
      pool.sizingFinding(runs, cap, fingerprint -> duplicates.merge(fingerprint, 1, Integer::sum))
          .ifPresent(sizing -> allFindings.put(sizing.fingerprint(), sizing));
    }
    allPools.sort(Merger::busiestFirst);
    List<Finding> ordered = new ArrayList<>(allFindings.values());
    ordered.sort(FindingOrder.WORST_FIRST);
    return new Report(
        List.copyOf(runs),
        List.copyOf(allPools),
        List.copyOf(ordered),
        List.of(),
        List.copyOf(notes),
        Map.copyOf(poolCalls),
        performance.total());
  }

  private static String identity(Pool pool) {
    return maker(pool) + '\n' + pool.type();
  }

  /** Its name serves only if its line is unknown, since a run may not learn the pool's field. */
  private static String maker(Pool pool) {
    PoolFacts facts = pool.facts();
    Site madeAt = facts.madeAt();
    String maker =
        madeAt == null ? pool.name() : madeAt.className() + ' ' + madeAt + facts.madeBy();
    return maker + '\n' + facts.poolClass();
  }

  private static int busiestFirst(Pool one, Pool other) {
    int order = Long.compare(other.counts().acquires(), one.counts().acquires());
    return order != 0 ? order : one.name().compareTo(other.name());
  }
}
