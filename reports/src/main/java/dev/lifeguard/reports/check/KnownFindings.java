package dev.lifeguard.reports.check;

import dev.lifeguard.agent.baseline.Baseline;
import dev.lifeguard.agent.baseline.BaselineEntry;
import dev.lifeguard.agent.baseline.CodeLocation;
import dev.lifeguard.agent.baseline.FindingKey;
import dev.lifeguard.agent.baseline.LeakSize;
import dev.lifeguard.agent.baseline.ShortBaseline;
import dev.lifeguard.reports.model.Finding;
import dev.lifeguard.reports.model.Place;
import dev.lifeguard.reports.model.Pool;
import dev.lifeguard.reports.model.Report;
import dev.lifeguard.reports.model.Site;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Looks a report's findings up in a baseline. */
public final class KnownFindings {
  private final Report report;
  private final Baseline baseline;
  private final List<FindingKey> keys;

  public KnownFindings(Report report, Baseline baseline) {
    this.report = report;
    this.baseline = baseline;
    keys = keysOf(report);
  }

  /** What a baseline knows each finding by, in the order of the findings. */
  public static List<FindingKey> keysOf(Report report) {
    return report.findings().stream().map(finding -> keyOf(finding, report)).toList();
  }

  /** The report with the findings that the baseline accepts set apart. */
  public Report report() {
    List<Finding> fresh = new ArrayList<>();
    List<Report.Accepted> accepted = new ArrayList<>();
    for (Finding finding : report.findings()) {
      Baseline.Match match = match(finding);
      if (match.accepted()) {
        accepted.add(new Report.Accepted(finding, match.reason()));
      } else {
        fresh.add(finding);
      }
    }
    return report.withFindings(fresh, accepted);
  }

  /** A short baseline that accepts all the findings, with the reasons that the old one gave. */
  public String newBaseline() {
    List<BaselineEntry> entries = new ArrayList<>();
    for (FindingKey key : keys) {
      entries.add(BaselineEntry.of(key, baseline.match(key, keys).reason()));
    }
    // The report's order follows counts, which would reorder the file with every run.
    entries.sort(Comparator.comparing(entry -> entry.at() + entry.kind() + entry.fingerprints()));
    return ShortBaseline.write(entries);
  }

  Baseline.Match match(Finding finding) {
    return baseline.match(keyOf(finding, report), keys);
  }

  static FindingKey keyOf(Finding finding, Report report) {
    List<String> fingerprints = new ArrayList<>(List.of(finding.fingerprint()));
    fingerprints.addAll(finding.aliases().fingerprints());
    long acquires = 0;
    for (Pool pool : report.pools()) {
      acquires += pool.type().equals(finding.type()) ? pool.counts().acquires() : 0;
    }
    Site at = finding.site(Place.Role.AT);
    return new FindingKey(
        fingerprints,
        finding.aliases().legacy().lines().toList(),
        finding.kindId(),
        finding.severity().id(),
        finding.type(),
        at == null ? null : new CodeLocation(at.className(), at.method(), at.line()),
        new LeakSize(finding.count(), acquires, finding.runs()));
  }
}
