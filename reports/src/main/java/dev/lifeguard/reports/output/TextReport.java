package dev.lifeguard.reports.output;

import static dev.lifeguard.reports.model.Formats.number;

import dev.lifeguard.agent.text.terminal.ControlCharacters;
import dev.lifeguard.reports.check.Check;
import dev.lifeguard.reports.live.PoolRates;
import dev.lifeguard.reports.model.Counts;
import dev.lifeguard.reports.model.Finding;
import dev.lifeguard.reports.model.Formats;
import dev.lifeguard.reports.model.Pool;
import dev.lifeguard.reports.model.Report;
import dev.lifeguard.reports.model.Severity;
import dev.lifeguard.reports.model.Verdict;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.ToLongFunction;

/** A report for a terminal: in full, as the gate's answer, or as one frame of the live view. */
public final class TextReport {
  private static final int LIVE_POOLS = 12;
  private static final int LIVE_FINDINGS = 6;

  private final Report report;
  private final AnsiColors colors;
  private final TextPage page = new TextPage();
  private final FindingText findings;
  private final PerformanceText performance;

  private TextReport(Report report, AnsiColors colors) {
    this.report = report;
    this.colors = colors;
    this.findings = new FindingText(page, colors, report.runs().size());
    this.performance = new PerformanceText(report, page, colors);
  }

  /** The verdict, the findings, frames and garbage, the pools, and what was not checked. */
  public static String full(Report report, AnsiColors colors) {
    TextReport text = new TextReport(report, colors);
    text.verdict(report.verdict());
    text.performance.headline();
    report.findings().forEach(text.findings::write);
    text.accepted();
    text.performance.full();
    text.pools(report.objectPools());
    text.performance.worth();
    text.resources(report.resources());
    text.caveats();
    return text.page.toString();
  }

  /** Whether the check passed, and the findings that failed it. */
  public static String check(Report report, Check check, AnsiColors colors) {
    TextReport text = new TextReport(report, colors);
    String headline = check.headline();
    text.page.line(check.passed() ? colors.good(headline) : colors.of(Severity.ERROR, headline));
    text.page.paragraph("", report.verdict().detail());
    check.remarks().forEach(remark -> text.page.paragraph("", remark));
    check.failures().forEach(text.findings::write);
    text.caveats();
    return text.page.toString();
  }

  /** The verdict, the busiest pools and a line or two for each finding. */
  public static String live(Report report, PoolRates rates, AnsiColors colors) {
    TextReport text = new TextReport(report, colors);
    text.verdict(Verdict.soFar(report));
    text.performance.live();
    List<Pool> pools = report.pools();
    text.livePools(pools.subList(0, Math.min(pools.size(), LIVE_POOLS)), rates);
    text.more(pools.size() - LIVE_POOLS, "quieter pool");
    List<Finding> all = report.findings();
    text.page.blank();
    for (Finding finding : all.subList(0, Math.min(all.size(), LIVE_FINDINGS))) {
      text.findings.headline(finding, " (" + finding.howOften() + ")");
      finding.places().stream()
          .findFirst()
          .ifPresent(
              at ->
                  text.page.line("    " + ControlCharacters.escape(at.label() + " " + at.where())));
    }
    text.more(all.size() - LIVE_FINDINGS, "more finding");
    return text.page.toString();
  }

  private void verdict(Verdict verdict) {
    page.line(
        switch (verdict.outcome()) {
          case ERRORS -> colors.of(Severity.ERROR, verdict.headline());
          case WARNINGS, NOTHING_WATCHED -> colors.of(Severity.WARNING, verdict.headline());
          case CLEAN -> colors.good(verdict.headline());
        });
    page.paragraph("", verdict.detail());
  }

  private void pools(List<Pool> pools) {
    if (pools.isEmpty()) {
      return;
    }
    countsHeading("Pools");
    List<List<String>> rows = new ArrayList<>();
    rows.add(
        List.of(
            "pool",
            "acquires",
            "releases",
            "created",
            "in use",
            "peak",
            "idle",
            "reused",
            "pools"));
    for (Pool pool : pools) {
      Counts counts = pool.counts();
      rows.add(
          List.of(
              pool.name(),
              number(counts.acquires()),
              number(counts.releases()),
              number(counts.created()),
              number(counts.inUse()),
              number(counts.peakInUse()),
              idle(pool),
              Formats.percent(counts.reuseRate()),
              number(pool.facts().instances())));
    }
    if (pools.stream().anyMatch(pool -> pool.facts().instances() > 1)) {
      page.table(rows, colors);
      page.paragraph("  ", Pool.SUMS_OF_SEVERAL);
    } else {
      page.table(rows.stream().map(row -> row.subList(0, row.size() - 1)).toList(), colors);
    }
  }

  private void resources(List<Pool> resources) {
    if (resources.isEmpty()) {
      return;
    }
    countsHeading("Buffers and disposables");
    List<List<String>> rows = new ArrayList<>();
    rows.add(List.of("class", "created", "released or disposed", "in use", "peak", "bytes in use"));
    for (Pool resource : resources) {
      Counts counts = resource.counts();
      rows.add(
          List.of(
              resource.name(),
              number(counts.acquires()),
              number(counts.releases()),
              number(counts.inUse()),
              number(counts.peakInUse()),
              resource.knowsBytesInUse() ? Formats.bytes(counts.bytesInUse()) : "-"));
    }
    page.table(rows, colors);
  }

  private void countsHeading(String title) {
    boolean merged = report.runs().size() > 1;
    heading(merged ? title + " (sums over the runs; peak is the highest of any run)" : title);
  }

  private void livePools(List<Pool> pools, PoolRates rates) {
    if (pools.isEmpty()) {
      return;
    }
    heading("Pools");
    List<ToLongFunction<Counts>> rising =
        List.of(Counts::acquires, Counts::releases, Counts::created);
    List<List<String>> rows = new ArrayList<>();
    rows.add(
        List.of(
            "pool", "acquires/s", "releases/s", "created/s", "in use", "peak", "idle", "acquires"));
    for (Pool pool : pools) {
      Counts counts = pool.counts();
      List<String> row = new ArrayList<>(List.of(pool.name()));
      for (ToLongFunction<Counts> count : rising) {
        OptionalLong rate = rates.perSecond(pool, count);
        row.add(rate.isPresent() ? number(rate.getAsLong()) : "-");
      }
      row.addAll(
          List.of(
              number(counts.inUse()),
              number(counts.peakInUse()),
              idle(pool),
              number(counts.acquires())));
      rows.add(row);
    }
    page.table(rows, colors);
  }

  private static String idle(Pool pool) {
    long idle = pool.counts().idle();
    return (pool.facts().discardsExact() || idle == 0 ? "" : "<=") + number(idle);
  }

  private void accepted() {
    if (!report.accepted().isEmpty()) {
      heading("Accepted by the baseline");
    }
    for (Report.Accepted known : report.accepted()) {
      Finding finding = known.finding();
      page.paragraph("  - ", FindingText.brief(finding) + ": " + finding.howOften());
      if (!known.reason().isEmpty()) {
        page.paragraph("    Reason: ", known.reason().replace('\n', ' '));
      }
    }
  }

  private void caveats() {
    List<String> caveats = report.caveats();
    if (!caveats.isEmpty()) {
      heading("Not watched or checked");
      caveats.forEach(caveat -> page.paragraph("  - ", caveat));
    }
  }

  private void more(int hidden, String noun) {
    if (hidden > 0) {
      page.line("  " + colors.faint("... and " + Formats.count(hidden, noun)));
    }
  }

  private void heading(String title) {
    page.blank();
    page.line(colors.bold(title));
  }
}
