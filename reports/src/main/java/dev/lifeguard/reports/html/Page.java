package dev.lifeguard.reports.html;

import dev.lifeguard.reports.model.Finding;
import dev.lifeguard.reports.model.Place;
import dev.lifeguard.reports.model.Pool;
import dev.lifeguard.reports.model.Report;
import dev.lifeguard.reports.model.Run;
import dev.lifeguard.reports.model.Severity;
import dev.lifeguard.reports.model.Timeline;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.BinaryOperator;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** A report with the links between its parts. Element ids are numbers, never a game's text. */
final class Page {
  /** With more pools than this, only those with a fault start unfolded. */
  private static final int FEW_POOLS = 8;

  final Report report;
  final Sources sources;
  final List<PoolCard> pools = new ArrayList<>();
  final List<FindingCard> findings = new ArrayList<>();

  /** The runs that have a chart, by run id. Their pools share one list of pauses. */
  final Map<String, ChartedRun> chartedRuns = new LinkedHashMap<>();

  record ChartedRun(String id, String source, List<Timeline.Pause> pauses) {}

  record PoolCard(String id, Pool pool, ChartedRun run, List<Finding> findings) {
    /** Orders pools by their worst finding. */
    int urgency() {
      if (findings.isEmpty()) {
        return 0;
      }
      return switch (Collections.min(kinds().values())) {
        case ERROR -> 3;
        case WARNING -> 2;
        case INFO -> 1;
      };
    }

    /** Each kind once, worst first. */
    Map<String, Severity> kinds() {
      Map<String, Severity> kinds = new LinkedHashMap<>();
      findings.forEach(
          finding ->
              kinds.merge(
                  finding.kindId(), finding.severity(), BinaryOperator.minBy(Severity::compareTo)));
      return kinds;
    }
  }

  record FindingCard(String id, Finding finding, @Nullable PoolCard pool) {
    /**
     * Whether the chart is part of the evidence: these kinds are judged from the pool's figures.
     */
    boolean charted() {
      return pool != null && finding.kind().countsObjects();
    }

    /**
     * Whether the line is only background, because the finding names another as the one to edit.
     */
    boolean isBackground(Place place) {
      return place.role() != Place.Role.LAST_USED_AT
          && finding.site(Place.Role.LAST_USED_AT) != null;
    }
  }

  Page(Report report, Sources sources) {
    this.report = report;
    this.sources = sources;
    Map<String, String> recordings = new HashMap<>();
    for (Run run : report.runs()) {
      recordings.put(run.id(), run.source());
    }
    Map<String, PoolCard> byFingerprint = new HashMap<>();
    Map<List<String>, PoolCard> byName = new HashMap<>();
    for (Pool pool : report.pools()) {
      Timeline timeline = pool.timeline();
      String recording = recordings.getOrDefault(timeline.runId(), "");
      ChartedRun run = new ChartedRun("run-" + chartedRuns.size(), recording, timeline.pauses());
      run = chartedRuns.merge(timeline.runId(), run, (known, unused) -> known);
      PoolCard card = new PoolCard("pool-" + (pools.size() + 1), pool, run, new ArrayList<>());
      pools.add(card);
      timeline.findings().forEach(seen -> byFingerprint.putIfAbsent(seen.fingerprint(), card));
      byName.putIfAbsent(List.of(pool.name(), pool.type()), card);
    }
    for (Finding finding : report.findings()) {
      // Two pools can share a name, so it is used only for findings that are on no timeline.
      PoolCard named = byName.get(List.of(finding.pool(), finding.type()));
      PoolCard pool = byFingerprint.getOrDefault(finding.fingerprint(), named);
      findings.add(new FindingCard("finding-" + (findings.size() + 1), finding, pool));
      if (pool != null) {
        pool.findings().add(finding);
      }
    }
  }

  boolean merged() {
    return report.runs().size() > 1;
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
          report.partial() || report.mayHideFault() || report.cutShort() || headlineNamesFindings()
              ? "info"
              : "clean";
    };
  }

  private boolean headlineNamesFindings() {
    return report.findings().stream().anyMatch(finding -> finding.kind().isNamedInHeadline());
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
