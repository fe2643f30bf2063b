package dev.lifeguard.reports.jmc.pages;

import dev.lifeguard.reports.jmc.FindingSections;
import dev.lifeguard.reports.jmc.Section;
import dev.lifeguard.reports.jmc.pages.PageContent.Cell;
import dev.lifeguard.reports.jmc.pages.PageContent.Details;
import dev.lifeguard.reports.jmc.pages.PageContent.Row;
import dev.lifeguard.reports.model.Finding;
import dev.lifeguard.reports.model.Report;
import dev.lifeguard.reports.model.Severity;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One row for each finding, worst first. */
final class FindingsPage {
  private FindingsPage() {}

  static PageContent of(Report report) {
    return new PageContent(
        List.of(report.verdict().headline()),
        List.of("Severity", "Kind", "Count", "Pool", "Line to Edit", "Summary"),
        report.findings().stream().map(FindingsPage::row).toList(),
        Details.NONE);
  }

  static @Nullable Severity worst(List<Finding> findings) {
    return findings.stream().map(Finding::severity).min(Comparator.naturalOrder()).orElse(null);
  }

  static Cell kinds(List<Finding> findings) {
    return Cell.of(
        findings.stream().map(Finding::kindId).distinct().collect(Collectors.joining(", ")));
  }

  private static Row row(Finding finding) {
    List<Section> details =
        new ArrayList<>(FindingSections.of(finding, FindingSections.headline(finding)));
    details.addAll(1, FindingSections.remedies(List.of(finding)));
    return new Row(
        List.of(
            Cell.of(finding.severity().id()),
            Cell.of(finding.kindId()),
            Cell.of(finding.count()),
            Cell.of(finding.pool()),
            Cell.of(Objects.toString(finding.site(finding.roleToEdit()), "")),
            Cell.of(finding.summary())),
        finding.severity(),
        new Details(details, List.of()),
        EventFilters.of(finding));
  }
}
