package dev.lifeguard.reports.check;

import dev.lifeguard.agent.baseline.Baseline;
import dev.lifeguard.agent.baseline.BaselineEntry;
import dev.lifeguard.agent.baseline.LeakSize;
import dev.lifeguard.reports.model.Finding;
import dev.lifeguard.reports.model.FindingKind;
import dev.lifeguard.reports.model.Formats;
import dev.lifeguard.reports.model.Report;
import dev.lifeguard.reports.model.Run;
import dev.lifeguard.reports.model.Severity;
import dev.lifeguard.reports.model.Verdict;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The result of comparing a report with a baseline. */
public final class Check {
  private static final int MAX_NAMED = 10;

  private final Report report;
  private final Set<FindingKind> failOn;
  private final List<Finding> failures = new ArrayList<>();
  private final List<Finding> exempt = new ArrayList<>();
  private final List<String> worsened = new ArrayList<>();
  private final List<BaselineEntry> gone;
  private int accepted;

  /** Errors and warnings can fail the check, and so can info of the kinds in {@code failOn}. */
  public Check(Report report, Baseline baseline, Set<FindingKind> failOn) {
    this.report = report;
    this.failOn = failOn;
    KnownFindings known = new KnownFindings(report, baseline);
    Set<BaselineEntry> seen = new HashSet<>();
    for (Finding finding : report.findings()) {
      Baseline.Match match = known.match(finding);
      seen.addAll(match.entries());
      if (!canFail(finding.kind(), finding.severity())) {
        if (!match.accepted()) {
          exempt.add(finding);
        }
      } else if (match.accepted()) {
        accepted++;
      } else {
        failures.add(finding);
        noteIfOutgrown(finding, match.outgrown());
      }
    }
    gone =
        baseline.entries().stream()
            .filter(entry -> !seen.contains(entry))
            .filter(entry -> canFail(FindingKind.of(entry.kind()), Severity.of(entry.severity())))
            .toList();
  }

  /** The findings that are new, or worse than the baseline accepts. */
  public List<Finding> failures() {
    return List.copyOf(failures);
  }

  /** Whether nothing new was found, and nothing can have been missed. */
  public boolean passed() {
    return failures.isEmpty() && whyIncomplete() == null;
  }

  /** Why the agent may have missed a finding that would fail this check, or null. */
  public @Nullable String whyIncomplete() {
    for (Run run : report.runs()) {
      if (run.gaps().stoppedEarly()) {
        return "the agent stopped watching early in " + run.source();
      }
      if (run.gaps().faultsDropped() || (run.gaps().infoDropped() && !failOn.isEmpty())) {
        return "the agent reached one of its limits in " + run.source();
      }
    }
    return null;
  }

  /** The result in one sentence. */
  public String headline() {
    String fresh = accepted + gone.size() + worsened.size() > 0 ? "new " : "";
    if (passed()) {
      return "Check passed: no "
          + fresh
          + "errors or warnings"
          + Verdict.mention(exempt, ", but ")
          + ".";
    }
    long info = failuresOf(Severity.INFO);
    return (whyIncomplete() == null ? "Check failed: " : "Check incomplete: ")
        + Formats.count(failuresOf(Severity.ERROR), fresh + "error")
        + ", "
        + Formats.count(failuresOf(Severity.WARNING), fresh + "warning")
        + (info == 0 ? "" : ", " + Formats.count(info, fresh + "finding") + " named by --fail-on")
        + ".";
  }

  /** Sentences on the part that the baseline played. */
  public List<String> remarks() {
    List<String> remarks = new ArrayList<>(worsened);
    if (accepted > 0) {
      remarks.add("The baseline accepts " + Formats.count(accepted, "known finding") + ".");
    }
    if (!gone.isEmpty()) {
      remarks.add(
          Formats.count(gone.size(), "finding")
              + " in the baseline did not occur: "
              + gone.stream()
                  .limit(MAX_NAMED)
                  .map(Check::describe)
                  .collect(Collectors.joining(", "))
              + (gone.size() > MAX_NAMED ? " and more" : "")
              + ". Take what is fixed out of the baseline.");
    }
    return remarks;
  }

  private boolean canFail(FindingKind kind, Severity severity) {
    return severity.isFault() || failOn.contains(kind);
  }

  private void noteIfOutgrown(Finding finding, @Nullable LeakSize outgrown) {
    if (outgrown != null) {
      worsened.add(
          "The "
              + finding.kindId()
              + " in "
              + finding.pool()
              + " is much worse than the baseline accepts: "
              + describe(KnownFindings.keyOf(finding, report).size())
              + ", up from "
              + describe(outgrown)
              + ".");
    }
  }

  private static String describe(BaselineEntry entry) {
    return entry.kind()
        + (entry.type().isEmpty() ? "" : " of " + Formats.sourceName(entry.type()))
        + (entry.at() == null ? "" : " at " + entry.at());
  }

  private static String describe(LeakSize size) {
    return Formats.count(size.objects(), "object")
        + " in "
        + Formats.count(size.acquires(), "acquire");
  }

  private long failuresOf(Severity severity) {
    return failures.stream().filter(finding -> finding.severity() == severity).count();
  }
}
