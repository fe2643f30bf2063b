package dev.lifeguard.reports.jmc.pages;

import dev.lifeguard.reports.jmc.pages.Chart.Colour;
import dev.lifeguard.reports.jmc.pages.Chart.Series;
import dev.lifeguard.reports.jmc.pages.Chart.Style;
import dev.lifeguard.reports.jmc.pages.PageContent.Cell;
import dev.lifeguard.reports.jmc.pages.PageContent.Details;
import dev.lifeguard.reports.jmc.pages.PageContent.Row;
import dev.lifeguard.reports.model.Counts;
import dev.lifeguard.reports.model.Finding;
import dev.lifeguard.reports.model.Formats;
import dev.lifeguard.reports.model.Pool;
import dev.lifeguard.reports.model.Report;
import dev.lifeguard.reports.model.Timeline.Sample;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** One row for each pool. Those with findings come first, so a leak's chart is the one shown. */
final class PoolsPage {
  private PoolsPage() {}

  static PageContent of(Report report) {
    if (report.pools().isEmpty()) {
      return PageContent.of(report.verdict().headline(), report.verdict().detail());
    }
    Comparator<Pool> worstFirst =
        Comparator.comparing((Pool pool) -> pool.counts().lost() == 0)
            .thenComparing(
                pool -> FindingsPage.worst(findingsOf(pool, report)),
                Comparator.nullsLast(Comparator.naturalOrder()));
    return new PageContent(
        List.of("The figures at the end of the run. Select a pool to chart it."),
        List.of(
            "Pool",
            "Findings",
            "In Use",
            "Lost",
            "Peak",
            "Idle",
            "Acquires",
            "Releases",
            "Created",
            "Discarded",
            "Swept",
            "Reused"),
        report.pools().stream().sorted(worstFirst).map(pool -> row(pool, report)).toList(),
        Details.NONE);
  }

  static List<Finding> findingsOf(Pool pool, Report report) {
    return report.findings().stream().filter(found -> found.pool().equals(pool.name())).toList();
  }

  private static Row row(Pool pool, Report report) {
    List<Finding> findings = findingsOf(pool, report);
    Counts counts = pool.counts();
    String idleBound = pool.facts().discardsExact() || counts.idle() == 0 ? "" : "\u2264 ";
    return new Row(
        List.of(
            Cell.of(pool.name()),
            FindingsPage.kinds(findings),
            Cell.of(counts.inUse()),
            Cell.of(counts.lost()),
            Cell.of(counts.peakInUse()),
            ofPoolOnly(
                pool, new Cell(idleBound + Formats.number(counts.idle()), (double) counts.idle())),
            Cell.of(counts.acquires()),
            Cell.of(counts.releases()),
            Cell.of(counts.created()),
            ofPoolOnly(pool, Cell.of(counts.discarded())),
            ofPoolOnly(pool, Cell.of(counts.swept())),
            ofPoolOnly(pool, Cell.share(counts.reuseRate()))),
        FindingsPage.worst(findings),
        new Details(List.of(), List.of(chart(pool))),
        EventFilters.of(pool));
  }

  /** Buffers and disposables have no pool of the game's to keep, drop or reuse them. */
  private static Cell ofPoolOnly(Pool pool, Cell cell) {
    return pool.facts().resource() ? new Cell("", 0.0) : cell;
  }

  private static Chart chart(Pool pool) {
    List<Sample> samples = pool.timeline().samples();
    List<Series> series = new ArrayList<>();
    series.add(
        new Series(
            "in use",
            Style.AREA,
            Colour.BLUE,
            Chart.points(samples, Sample::millis, Sample::inUse)));
    if (!pool.facts().resource()) {
      series.add(
          new Series(
              "idle",
              Style.STEPS,
              Colour.GREEN,
              Chart.points(samples, Sample::millis, Sample::idle)));
    }
    if (pool.counts().lost() > 0) {
      series.add(
          new Series(
              "known to be lost",
              Style.AREA,
              Colour.RED,
              Chart.points(samples, Sample::millis, Sample::lost)));
    }
    return new Chart(pool.name(), pool.timeline().millis(), Formats::number, series);
  }
}
