package dev.lifeguard.reports.output;

import dev.lifeguard.agent.text.terminal.ControlCharacters;
import dev.lifeguard.reports.model.Formats;
import dev.lifeguard.reports.model.Pool;
import dev.lifeguard.reports.model.Report;
import dev.lifeguard.reports.model.Severity;
import dev.lifeguard.reports.performance.GarbageRemedy;
import dev.lifeguard.reports.performance.PerformanceSummary;
import dev.lifeguard.reports.performance.PoolWorth;
import java.util.ArrayList;
import java.util.List;

/** Writes the text report's sections on frames, garbage and what the pools are worth. */
final class PerformanceText {
  private static final int MAX_POOLS = 12;
  private static final int LIVE_LINES = 3;

  private final Report report;
  private final PerformanceSummary summary;
  private final TextPage page;
  private final AnsiColors colors;

  PerformanceText(Report report, TextPage page, AnsiColors colors) {
    this.report = report;
    this.summary = new PerformanceSummary(report);
    this.page = page;
    this.colors = colors;
  }

  /** A line under the verdict, if the game stutters. */
  void headline() {
    if (!summary.stutter().isEmpty()) {
      page.line(colors.of(Severity.INFO, summary.stutter()));
    }
  }

  void full() {
    figures();
    List<GarbageRemedy> lines = GarbageRemedy.top(report);
    if (!lines.isEmpty()) {
      heading("Lines that make the most garbage");
    }
    for (GarbageRemedy remedy : lines) {
      line(remedy);
      page.paragraph("        ", remedy.text());
    }
  }

  /** Short enough to share a screen with the pools. */
  void live() {
    if (report.performance().measured()) {
      figures();
      List<GarbageRemedy> lines = GarbageRemedy.top(report);
      lines.stream().limit(LIVE_LINES).forEach(this::line);
      lines.stream().limit(1).forEach(first -> page.paragraph("  Do first     ", first.text()));
      PoolWorth.ranked(report).stream().limit(1).forEach(this::bestPool);
    }
  }

  void worth() {
    List<PoolWorth> pools = PoolWorth.ranked(report);
    if (!pools.isEmpty()) {
      heading("What each pool is worth");
      List<List<String>> rows = new ArrayList<>();
      String unit = PoolWorth.Scale.of(report).unit();
      rows.add(List.of("pool", "one object", "saved " + unit, "saved in all", "idle memory"));
      pools.stream().limit(MAX_POOLS).forEach(worth -> rows.add(row(worth)));
      page.table(rows, colors);
      if (pools.size() > MAX_POOLS) {
        page.line("  " + colors.faint("... and " + (pools.size() - MAX_POOLS) + " more"));
      }
    }
    for (String sentences :
        List.of(summary.savings(), summary.savingNothing(), summary.notWorthHaving())) {
      if (!sentences.isEmpty()) {
        page.paragraph("  ", sentences);
      }
    }
  }

  private void figures() {
    heading("Frames and garbage");
    page.paragraph("  Frames       ", summary.frames());
    page.paragraph("  Collections  ", summary.collections());
    page.paragraph("  Garbage      ", summary.garbage());
  }

  private void line(GarbageRemedy remedy) {
    String percent = " ".repeat(Math.max(0, 6 - remedy.percent().length())) + remedy.percent();
    page.line(
        colors.bold(percent)
            + ControlCharacters.escape(
                "  " + remedy.line().site() + ": " + remedy.what() + ", " + remedy.amount()));
  }

  private void bestPool(PoolWorth best) {
    String unit = PoolWorth.Scale.of(report).unit();
    page.paragraph(
        "  Best pool    ", best.pool().name() + " saves " + best.rateInWords() + " " + unit);
  }

  private static List<String> row(PoolWorth worth) {
    Pool pool = worth.pool();
    return List.of(
        pool.name(),
        Formats.bytes(pool.bytesEach()),
        worth.rateInWords(),
        pool.savedInWords(),
        Formats.bytes(pool.idleBytes()));
  }

  private void heading(String title) {
    page.blank();
    page.line(colors.bold(title));
  }
}
