package dev.lifeguard.reports.jmc;

import dev.lifeguard.reports.jmc.Answer.Grade;
import dev.lifeguard.reports.model.Finding;
import dev.lifeguard.reports.model.FindingKind;
import dev.lifeguard.reports.model.Formats;
import dev.lifeguard.reports.model.Report;
import dev.lifeguard.reports.model.Run;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/**
 * Shows the findings of one kind. Each kind has a class because Mission Control finds rules through
 * META-INF/services, where a new one must be listed.
 */
public abstract class FindingRule extends PoolRule {
  private final FindingKind kind;

  private FindingRule(Rank rank, FindingKind kind, String name) {
    super(rank, kind.id(), name);
    this.kind = kind;
  }

  @Override
  final Answer answer(Report report) {
    List<Finding> findings =
        report.findings().stream().filter(finding -> finding.kind() == kind).toList();
    return findings.isEmpty() ? none(report) : some(findings);
  }

  private Answer none(Report report) {
    if (kind == FindingKind.OTHER) {
      return new Answer(
          Grade.NOT_CHECKED, "This plug-in knows each kind of finding in the recording.");
    }
    if (report.pools().isEmpty()) {
      return new Answer(Grade.NOT_CHECKED, "Not checked: no pool was watched.");
    }
    if (kind.needsStrictLevel() && !report.runs().stream().allMatch(Run::strict)) {
      return new Answer(
          Grade.NOT_CHECKED,
          "Not checked at the standard level. Add the agent option level=strict.");
    }
    return new Answer(
        Grade.OK,
        "No "
            + kind.id()
            + " finding in "
            + report.watchedInWords()
            + "."
            + (report.caveats().isEmpty()
                ? ""
                : " " + CoverageRule.NAME + " says what was not checked."));
  }

  private static Answer some(List<Finding> findings) {
    Finding worst = Collections.min(findings, Comparator.comparing(Finding::severity));
    Grade grade =
        switch (worst.severity()) {
          case ERROR -> Grade.ERROR;
          case WARNING -> Grade.WARNING;
          case INFO -> Grade.INFO;
        };
    List<Section> remedies = FindingSections.remedies(findings);
    if (findings.size() == 1) {
      List<Section> details = FindingSections.of(worst, FindingSections.label(worst));
      return new Answer(grade, worst.summary(), details, remedies);
    }
    List<Section> details = new ArrayList<>();
    for (int i = 0; i < findings.size(); i++) {
      Finding finding = findings.get(i);
      details.addAll(
          FindingSections.of(finding, (i + 1) + ". " + FindingSections.headline(finding)));
    }
    String summary = Formats.count(findings.size(), "finding") + ". The worst: " + worst.summary();
    return new Answer(grade, summary, details, remedies);
  }

  public static final class Leak extends FindingRule {
    public Leak() {
      super(Rank.ERROR, FindingKind.LEAK, "Pool Leak");
    }
  }

  public static final class DoubleRelease extends FindingRule {
    public DoubleRelease() {
      super(Rank.ERROR, FindingKind.DOUBLE_RELEASE, "Pool Double Release");
    }
  }

  public static final class DoubleAcquire extends FindingRule {
    public DoubleAcquire() {
      super(Rank.ERROR, FindingKind.DOUBLE_ACQUIRE, "Pool Double Acquire");
    }
  }

  public static final class WrongPool extends FindingRule {
    public WrongPool() {
      super(Rank.WARNING, FindingKind.WRONG_POOL, "Wrong Pool");
    }
  }

  public static final class CrossThread extends FindingRule {
    public CrossThread() {
      super(Rank.ERROR_OR_LESS, FindingKind.CROSS_THREAD, "Pool Used Across Threads");
    }
  }

  public static final class UseAfterRelease extends FindingRule {
    public UseAfterRelease() {
      super(Rank.ERROR, FindingKind.USE_AFTER_RELEASE, "Use After Release");
    }
  }

  public static final class StaleState extends FindingRule {
    public StaleState() {
      super(Rank.WARNING, FindingKind.STALE_STATE, "Stale Pooled State");
    }
  }

  public static final class Growth extends FindingRule {
    public Growth() {
      super(Rank.INFO, FindingKind.GROWTH, "Pooled Object Growth");
    }
  }

  public static final class IdleRetention extends FindingRule {
    public IdleRetention() {
      super(Rank.INFO, FindingKind.IDLE_RETENTION, "Memory Retained by Idle Objects");
    }
  }

  public static final class Other extends FindingRule {
    public Other() {
      super(Rank.ERROR_OR_LESS, FindingKind.OTHER, "Other Pool Findings");
    }
  }

  public static final class Undersized extends FindingRule {
    public Undersized() {
      super(Rank.INFO, FindingKind.UNDERSIZED, "Undersized Pool");
    }
  }

  public static final class Oversized extends FindingRule {
    public Oversized() {
      super(Rank.INFO, FindingKind.OVERSIZED, "Oversized Pool");
    }
  }
}
