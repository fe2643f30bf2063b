package dev.lifeguard.agent.judge;

import dev.lifeguard.agent.baseline.Baseline;
import dev.lifeguard.agent.baseline.BaselineEntry;
import dev.lifeguard.agent.baseline.CodeLocation;
import dev.lifeguard.agent.baseline.FindingKey;
import dev.lifeguard.agent.baseline.LeakSize;
import dev.lifeguard.agent.catalog.Site;
import dev.lifeguard.agent.jdk.Privileged;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** Tells which of this run's findings the {@code baseline} option accepts. Any thread may ask. */
public final class AcceptedFindings {
  /** A finding gains aliases as its cause shows at more lines. */
  private record Cached(int variants, Fingerprints.Hashes hashes) {}

  private final Baseline baseline;
  private final Judge judge;
  private final Supplier<Class<?>[]> loadedClasses;
  private final Map<String, Cached> hashes = new ConcurrentHashMap<>();

  public AcceptedFindings(Baseline baseline, Judge judge, Supplier<Class<?>[]> loadedClasses) {
    this.baseline = baseline;
    this.judge = judge;
    this.loadedClasses = loadedClasses;
  }

  /** It may read a class file, so the caller must hold no lock that the game's threads take. */
  public boolean accepts(Finding finding) {
    if (baseline.entries().isEmpty()) {
      return false;
    }
    return Privileged.get(
        () -> {
          // Only an entry from 0.1.0 depends on the other findings.
          boolean legacy = baseline.entries().stream().anyMatch(BaselineEntry::legacy);
          List<Finding> all = legacy ? judge.findings.current() : List.of();
          return baseline.match(keyOf(finding), all.stream().map(this::keyOf).toList()).accepted();
        });
  }

  private FindingKey keyOf(Finding finding) {
    Fingerprints.Hashes own = hashesOf(finding);
    List<String> fingerprints = new ArrayList<>(List.of(own.fingerprint()));
    fingerprints.addAll(own.aliases());
    long acquires = 0;
    for (ReportedPool pool : judge.pools.all()) {
      acquires += pool.type.equals(finding.pool.type) ? pool.totals.acquires : 0;
    }
    Site at = finding.at == null ? null : finding.at.site();
    return new FindingKey(
        fingerprints,
        own.legacy().lines().toList(),
        finding.kind.id,
        finding.severity.word(),
        finding.pool.type,
        at == null ? null : new CodeLocation(at.className(), at.method(), at.line()),
        new LeakSize(finding.count, acquires, 1));
  }

  private Fingerprints.Hashes hashesOf(Finding finding) {
    int variants = finding.variants.size();
    Cached cached = hashes.get(finding.id);
    if (cached == null || cached.variants() != variants) {
      // An instance of its own needs no lock.
      cached = new Cached(variants, new Fingerprints(loadedClasses).of(finding));
      hashes.put(finding.id, cached);
    }
    return cached.hashes();
  }
}
