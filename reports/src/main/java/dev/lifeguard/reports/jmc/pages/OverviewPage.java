package dev.lifeguard.reports.jmc.pages;

import dev.lifeguard.reports.jmc.FindingSections;
import dev.lifeguard.reports.jmc.Section;
import dev.lifeguard.reports.jmc.pages.PageContent.Details;
import dev.lifeguard.reports.model.Report;
import dev.lifeguard.reports.performance.PerformanceSummary;
import java.util.ArrayList;
import java.util.List;

/** The verdict, the figures on stutter, and what was not checked. */
final class OverviewPage {
  private OverviewPage() {}

  static PageContent of(Report report) {
    PerformanceSummary performance = new PerformanceSummary(report);
    List<String> findings = report.findings().stream().map(FindingSections::headline).toList();
    List<Section> text =
        new ArrayList<>(
            List.of(
                new Section("Findings", findings),
                new Section("Frames and garbage", FramesPage.figures(performance)),
                new Section("Not watched or checked", report.caveats())));
    text.removeIf(section -> section.items().isEmpty());
    return new PageContent(
        List.of(report.verdict().headline(), report.verdict().detail(), performance.stutter()),
        List.of(),
        List.of(),
        new Details(text, List.of()));
  }
}
