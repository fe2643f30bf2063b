package dev.lifeguard.reports.html;

import dev.lifeguard.reports.model.Finding;
import dev.lifeguard.reports.model.Pool;
import dev.lifeguard.reports.model.Report;
import dev.lifeguard.reports.model.Run;
import dev.lifeguard.reports.model.Timeline;
import dev.lifeguard.reports.performance.PerformanceSummary;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.ToLongFunction;

/** A report with the links between its parts. */
final class Page {
  /** With more pools than this, only those with a fault start unfolded. */
  private static final int FEW_POOLS = 8;

  final Report report;
  final Sources sources;

  /** A sentence, or empty if collections made no frame long. */
  final String stutter;

  final List<PoolCard> pools = new ArrayList<>();
  final List<FindingCard> findings = new ArrayList<>();
  final List<PoolChart> charts = new ArrayList<>();

  /** By run id, for the runs that have a chart. */
  final Map<String, PoolChart.Pauses> pauses = new LinkedHashMap<>();

  private final IdentityHashMap<Timeline, PoolChart> chartsByTimeline = new IdentityHashMap<>();
  private final Map<String, String> recordings = new HashMap<>();

  Page(Report report, Sources sources) {
    this.report = report;
    this.sources = sources;
    stutter = new PerformanceSummary(report).stutter();
    for (Run run : report.runs()) {
      recordings.put(run.id(), run.source());
    }
    Map<Pool, String> ids = Anchors.of(report.pools());
    Map<String, PoolCard> byFingerprint = new HashMap<>();
    Map<List<String>, PoolCard> byName = new HashMap<>();
    for (Pool pool : report.pools()) {
      PoolCard card =
          new PoolCard(
              ids.getOrDefault(pool, ""), pool, chartOf(pool.timeline()), new ArrayList<>());
      pools.add(card);
      pool.timeline()
          .findings()
          .forEach(seen -> byFingerprint.putIfAbsent(seen.fingerprint(), card));
      byName.putIfAbsent(List.of(pool.name(), pool.type()), card);
    }
    for (Finding finding : report.findings()) {
      // Two pools can share a name, so it is used only for findings that are on no timeline.
      PoolCard named = byName.get(List.of(finding.pool(), finding.type()));
      PoolCard pool = byFingerprint.getOrDefault(finding.fingerprint(), named);
      Timeline timeline = finding.seenIn().timeline();
      PoolChart chart =
          timeline != null && finding.kind().countsObjects() ? chartOf(timeline) : null;
      findings.add(new FindingCard(finding, Story.of(finding), pool, chart));
      if (pool != null) {
        pool.findings().add(finding);
      }
    }
  }

  private PoolChart chartOf(Timeline timeline) {
    return chartsByTimeline.computeIfAbsent(timeline, this::addChart);
  }

  private PoolChart addChart(Timeline timeline) {
    String source = recordings.getOrDefault(timeline.runId(), "");
    PoolChart.Pauses ofRun =
        pauses.computeIfAbsent(
            timeline.runId(),
            unused -> new PoolChart.Pauses("pauses-" + pauses.size(), source, timeline.pauses()));
    PoolChart chart = new PoolChart("history-" + charts.size(), timeline, ofRun);
    charts.add(chart);
    return chart;
  }

  boolean merged() {
    return report.runs().size() > 1;
  }

  boolean hasFaults() {
    return report.findings().stream().anyMatch(finding -> finding.severity().isFault());
  }

  boolean unfolded(PoolCard card) {
    return pools.size() <= FEW_POOLS
        || card.findings().stream().anyMatch(finding -> finding.severity().isFault());
  }

  /** The verdict's CSS class. Only a whole run with no fault looks like good news. */
  String tone() {
    return switch (report.verdict().outcome()) {
      case ERRORS -> "error";
      case WARNINGS, NOTHING_WATCHED -> "warning";
      case CLEAN ->
          report.partial()
                  || report.mayHideFault()
                  || report.cutShort()
                  || headlineNamesFindings()
                  || !stutter.isEmpty()
              ? "info"
              : "clean";
    };
  }

  private boolean headlineNamesFindings() {
    return report.findings().stream().anyMatch(finding -> finding.kind().isNamedInHeadline());
  }

  /** Where a long site may wrap: before the file in {@code World.hit(World.java:64)}. */
  static int startOfFile(String site) {
    return Math.max(0, site.lastIndexOf('('));
  }

  /** One figure of each point, as charts.js reads them. */
  static <T> String column(List<T> points, ToLongFunction<T> figure) {
    StringJoiner column = new StringJoiner(",");
    for (T point : points) {
      column.add(Long.toString(figure.applyAsLong(point)));
    }
    return column.toString();
  }
}
