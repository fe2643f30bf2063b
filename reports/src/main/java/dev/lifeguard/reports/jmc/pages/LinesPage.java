package dev.lifeguard.reports.jmc.pages;

import dev.lifeguard.reports.jmc.pages.PageContent.Cell;
import dev.lifeguard.reports.jmc.pages.PageContent.Details;
import dev.lifeguard.reports.jmc.pages.PageContent.Row;
import dev.lifeguard.reports.model.Finding;
import dev.lifeguard.reports.model.Place;
import dev.lifeguard.reports.model.Pool;
import dev.lifeguard.reports.model.Report;
import dev.lifeguard.reports.model.SiteUse;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** One row for each line and pool, from the exact counts. */
final class LinesPage {
  private record Line(Pool pool, SiteUse use, List<Finding> findings) {}

  private LinesPage() {}

  static PageContent of(Report report) {
    if (report.pools().isEmpty()) {
      return PageContent.of(report.verdict().headline(), report.verdict().detail());
    }
    List<Line> lines = new ArrayList<>();
    for (Pool pool : report.pools()) {
      List<Finding> ofPool = PoolsPage.findingsOf(pool, report);
      for (SiteUse use : pool.sites()) {
        lines.add(new Line(pool, use, ofPool.stream().filter(found -> isAt(found, use)).toList()));
      }
    }
    lines.sort(
        Comparator.comparing((Line line) -> line.findings().isEmpty())
            .thenComparingLong(line -> -line.use().acquires())
            .thenComparingLong(line -> -line.use().releases()));
    return new PageContent(
        List.of("Exact counts. Select a line to see its callers in the Stack Trace view."),
        List.of("Line", "Findings", "Acquires", "Still Out", "Releases", "Pool"),
        lines.stream().map(LinesPage::row).toList(),
        Details.NONE);
  }

  private static boolean isAt(Finding finding, SiteUse use) {
    return use.site() != null && use.site().equals(finding.site(Place.Role.AT));
  }

  private static Row row(Line line) {
    SiteUse use = line.use();
    return new Row(
        List.of(
            Cell.of(use.site() == null ? "unknown lines" : use.site().toString()),
            FindingsPage.kinds(line.findings()),
            Cell.of(use.acquires()),
            Cell.of(use.inUse()),
            Cell.of(use.releases()),
            Cell.of(line.pool().name())),
        FindingsPage.worst(line.findings()),
        Details.NONE,
        EventFilters.of(line.pool(), use.site()));
  }
}
