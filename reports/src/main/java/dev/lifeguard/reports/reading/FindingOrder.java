package dev.lifeguard.reports.reading;

import dev.lifeguard.reports.model.Finding;
import java.util.Comparator;

/**
 * Orders findings for a reader: faults before info, the game's own before a library's, and then by
 * the harm that they do. How often one happened only breaks ties.
 */
final class FindingOrder {
  static final Comparator<Finding> WORST_FIRST =
      Comparator.comparing((Finding finding) -> !finding.severity().isFault())
          .thenComparing(finding -> finding.evidence().inLibrary())
          .thenComparing(Finding::severity)
          .thenComparing(finding -> finding.evidence().readOnly())
          .thenComparing(Finding::kind)
          .thenComparingInt(finding -> -finding.runs())
          .thenComparingLong(finding -> -finding.count())
          .thenComparing(Finding::fingerprint);

  private FindingOrder() {}
}
