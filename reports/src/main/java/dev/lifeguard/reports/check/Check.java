package dev.lifeguard.reports.check;

import dev.lifeguard.reports.model.Finding;
import dev.lifeguard.reports.model.FindingKind;
import dev.lifeguard.reports.model.Formats;
import dev.lifeguard.reports.model.Pool;
import dev.lifeguard.reports.model.Report;
import dev.lifeguard.reports.model.Run;
import dev.lifeguard.reports.model.Severity;
import dev.lifeguard.reports.model.Verdict;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The result of comparing a report with a baseline. */
public final class Check {
  private final Report report;
  private final Set<FindingKind> failOn;
  private final List<Finding> failures = new ArrayList<>();
  private final List<Finding> exempt = new ArrayList<>();
  private final List<String> worsened = new ArrayList<>();
  private final long gone;
  private int accepted;

  /** Errors and warnings can fail the check, and so can info of the kinds in {@code failOn}. */
  public Check(Report report, Baseline baseline, Set<FindingKind> failOn) {
    this.report = report;
    this.failOn = failOn;
    Set<AcceptedFinding> seen = new HashSet<>();
    for (Finding finding : report.findings()) {
      List<AcceptedFinding> entries = baseline.entriesFor(finding, report.findings());
      seen.addAll(entries);
      if (!canFail(finding.kind(), finding.severity())) {
        exempt.add(finding);
      } else if (accepts(entries, finding)) {
        accepted++;
      } else {
        failures.add(finding);
      }
    }
    gone =
        baseline.entries.stream()
            .filter(entry -> canFail(entry.kind(), entry.severity()) && !seen.contains(entry))
            .count();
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
    String fresh = accepted + gone + worsened.size() > 0 ? "new " : "";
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
    if (gone > 0) {
      remarks.add(
          Formats.count(gone, "finding")
              + " in the baseline did not occur. Once fixed, write the baseline again.");
    }
    return remarks;
  }

  private boolean canFail(FindingKind kind, Severity severity) {
    return severity.isFault() || failOn.contains(kind);
  }

  private boolean accepts(List<AcceptedFinding> entries, Finding finding) {
    LeakSize outgrown = null;
    for (AcceptedFinding entry : entries) {
      if (entry.severity().compareTo(finding.severity()) <= 0) {
        LeakSize size = entry.size();
        if (size == null || !sizeOf(finding).isMuchWorseThan(size)) {
          return true;
        }
        outgrown = size;
      }
    }
    if (outgrown != null) {
      worsened.add(
          "The "
              + finding.kindId()
              + " in "
              + finding.pool()
              + " is much worse than the baseline accepts: "
              + describe(sizeOf(finding))
              + ", up from "
              + describe(outgrown)
              + ".");
    }
    return false;
  }

  private LeakSize sizeOf(Finding finding) {
    long acquires = 0;
    for (Pool pool : report.pools()) {
      acquires += pool.type().equals(finding.type()) ? pool.counts().acquires() : 0;
    }
    return new LeakSize(finding.count(), acquires, finding.runs());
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
