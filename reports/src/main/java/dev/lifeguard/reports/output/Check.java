package dev.lifeguard.reports.output;

import dev.lifeguard.reports.model.Finding;
import dev.lifeguard.reports.model.Formats;
import dev.lifeguard.reports.model.Report;
import dev.lifeguard.reports.model.Severity;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * A report held against a baseline.
 *
 * @param failures the errors and warnings that the baseline does not accept
 * @param accepted how many it does accept
 * @param gone how many of the baseline's were not seen this time
 */
public record Check(List<Finding> failures, int accepted, int gone) {

  /** Sorts the report's errors and warnings into new and accepted ones. */
  public static Check of(Report report, Baseline baseline) {
    List<Finding> failures = new ArrayList<>();
    Set<String> gone = new HashSet<>(baseline.faults().keySet());
    int accepted = 0;
    for (Finding finding : report.findings()) {
      if (finding.severity().isFault()) {
        gone.remove(finding.fingerprint());
        if (baseline.accepts(finding)) {
          accepted++;
        } else {
          failures.add(finding);
        }
      }
    }
    return new Check(List.copyOf(failures), accepted, gone.size());
  }

  /** Whether nothing new was found. */
  public boolean passed() {
    return failures.isEmpty();
  }

  String headline() {
    String fresh = accepted + gone > 0 ? "new " : "";
    if (passed()) {
      return "Check passed: no " + fresh + "errors or warnings.";
    }
    long errors = failures.stream().filter(found -> found.severity() == Severity.ERROR).count();
    return "Check failed: "
        + Formats.count(errors, fresh + "error")
        + ", "
        + Formats.count(failures.size() - errors, fresh + "warning")
        + ".";
  }

  List<String> remarks() {
    List<String> remarks = new ArrayList<>();
    if (accepted > 0) {
      remarks.add("The baseline accepts " + Formats.count(accepted, "known finding") + ".");
    }
    if (gone > 0) {
      remarks.add(
          Formats.count(gone, "finding")
              + " in the baseline did not occur. Once fixed, write the baseline again.");
    }
    return remarks;
  }
}
