package dev.lifeguard.reports.output;

import dev.lifeguard.reports.model.Finding;
import dev.lifeguard.reports.model.FindingKind;
import dev.lifeguard.reports.model.Formats;
import dev.lifeguard.reports.model.Report;
import dev.lifeguard.reports.model.Severity;
import dev.lifeguard.reports.model.Verdict;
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
 * @param ungated the findings that cannot fail this check
 */
public record Check(List<Finding> failures, int accepted, int gone, List<Finding> ungated) {

  /** Sorts the report's errors and warnings into new and accepted ones. */
  public static Check of(Report report, Baseline baseline, Set<FindingKind> failOn) {
    List<Finding> failures = new ArrayList<>();
    Set<String> gone = new HashSet<>(baseline.faults().keySet());
    gone.removeIf(fingerprint -> baseline.faults().get(fingerprint) == Severity.INFO);
    List<Finding> ungated = new ArrayList<>();
    int accepted = 0;
    for (Finding finding : report.findings()) {
      if (finding.severity().isFault() || failOn.contains(finding.kind())) {
        gone.remove(finding.fingerprint());
        if (baseline.accepts(finding)) {
          accepted++;
        } else {
          failures.add(finding);
        }
      } else {
        ungated.add(finding);
      }
    }
    return new Check(List.copyOf(failures), accepted, gone.size(), List.copyOf(ungated));
  }

  /** Whether nothing new was found. */
  public boolean passed() {
    return failures.isEmpty();
  }

  String headline() {
    String fresh = accepted + gone > 0 ? "new " : "";
    if (passed()) {
      return "Check passed: no "
          + fresh
          + "errors or warnings"
          + Verdict.mention(ungated, ", but ")
          + ".";
    }
    long errors = failures.stream().filter(found -> found.severity() == Severity.ERROR).count();
    long info = failures.stream().filter(found -> found.severity() == Severity.INFO).count();
    return "Check failed: "
        + Formats.count(errors, fresh + "error")
        + ", "
        + Formats.count(failures.size() - errors - info, fresh + "warning")
        + (info == 0
            ? ""
            : ", " + Formats.count(info, fresh + "finding") + " of a kind given to --fail-on")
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
