package dev.lifeguard.reports.diff;

import dev.lifeguard.agent.baseline.BaselineEntry;
import dev.lifeguard.agent.baseline.FindingKey;
import dev.lifeguard.agent.baseline.LeakSize;
import dev.lifeguard.reports.check.KnownFindings;
import dev.lifeguard.reports.diff.Change.Status;
import dev.lifeguard.reports.diff.LineUse.State;
import dev.lifeguard.reports.model.Finding;
import dev.lifeguard.reports.model.FindingKind;
import dev.lifeguard.reports.model.Formats;
import dev.lifeguard.reports.model.Place;
import dev.lifeguard.reports.model.Report;
import dev.lifeguard.reports.model.Run;
import dev.lifeguard.reports.model.Site;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What became of each finding between two reports. */
public final class Diff {
  /**
   * A fault is called fixed only if, at its old rate, it should have shown this often. Chance then
   * hides it in one run of twenty at most.
   */
  private static final double MIN_EXPECTED = 3;

  private final Report before;
  private final Report after;
  private final List<Change> changes = new ArrayList<>();

  public Diff(Report before, Report after) {
    this.before = before;
    this.after = after;
    List<FindingKey> oldKeys = KnownFindings.keysOf(before);
    List<FindingKey> newKeys = KnownFindings.keysOf(after);
    Set<Integer> remaining = new HashSet<>();
    for (int i = 0; i < newKeys.size(); i++) {
      int old = indexOfSame(newKeys.get(i), newKeys, oldKeys);
      Finding now = after.findings().get(i);
      remaining.add(old);
      changes.add(old < 0 ? added(now) : compared(before.findings().get(old), now));
    }
    for (int i = 0; i < oldKeys.size(); i++) {
      // Two old findings can be one now, if their lines turn out to share a cause.
      if (!remaining.contains(i) && indexOfSame(oldKeys.get(i), oldKeys, newKeys) < 0) {
        changes.add(absent(before.findings().get(i)));
      }
    }
    changes.sort(Comparator.comparing(Change::status));
  }

  public Report before() {
    return before;
  }

  public Report after() {
    return after;
  }

  /** What is new or worse comes first. */
  public List<Change> changes() {
    return List.copyOf(changes);
  }

  public boolean hasRegression() {
    return changes.stream().anyMatch(change -> change.status().isRegression());
  }

  /** Whether the later recording may lack a finding that its run had. */
  public boolean isIncomplete() {
    return after.partial() || after.mayHideFault();
  }

  /** As a baseline would match them, whichever of the two is from version 0.1.0. */
  private static int indexOfSame(FindingKey key, List<FindingKey> own, List<FindingKey> others) {
    BaselineEntry entry = BaselineEntry.of(key, "");
    for (int i = 0; i < others.size(); i++) {
      FindingKey other = others.get(i);
      if (entry.standsFor(other, others) || BaselineEntry.of(other, "").standsFor(key, own)) {
        return i;
      }
    }
    return -1;
  }

  private Change added(Finding now) {
    TrackedLine line = TrackedLine.of(now, after);
    LineUse earlier = line.useIn(before);
    String figures;
    if (earlier.state() == State.RAN && isChecked(now, before)) {
      figures =
          withVerb(now, 0, earlier, line)
              + " before, "
              + amount(now, now.count(), line.ownUse(), line);
    } else {
      figures =
          (isChecked(now, before) ? "not seen" : "not checked")
              + " before, "
              + withVerb(now, now.count(), line.ownUse(), line);
    }
    return new Change(Status.NEW, now, figures + " now", "");
  }

  private Change compared(Finding old, Finding now) {
    TrackedLine oldLine = TrackedLine.of(old, before);
    TrackedLine line = TrackedLine.of(now, after);
    LeakSize oldSize = new LeakSize(old.count(), oldLine.ownUse().operations(), old.runs());
    LeakSize size = new LeakSize(now.count(), line.ownUse().operations(), now.runs());
    boolean graver = now.severity().compareTo(old.severity()) < 0;
    String remark = "";
    if (old.kind() != now.kind() || old.severity() != now.severity()) {
      remark = "It was " + old.kindId() + " (" + old.severity().id() + ") before.";
    } else if (oldSize.hasMuchLargerShareThan(size)) {
      remark = "It is much rarer, but still there.";
    }
    return new Change(
        graver || size.hasMuchLargerShareThan(oldSize) ? Status.WORSE : Status.UNCHANGED,
        now,
        withVerb(old, old.count(), oldLine.ownUse(), oldLine)
            + " before, "
            + amount(now, now.count(), line.ownUse(), line)
            + " now",
        remark);
  }

  private Change absent(Finding old) {
    TrackedLine line = TrackedLine.of(old, before);
    LineUse use = line.useIn(after);
    String then = withVerb(old, old.count(), line.ownUse(), line) + " before";
    String doubt = doubt(old, line, use);
    if (use.state() == State.RAN && isChecked(old, after)) {
      then += ", " + amount(old, 0, use, line) + " now";
    }
    return doubt.isEmpty()
        ? new Change(Status.FIXED, old, then, remarkOnFix(old, line, use))
        : new Change(Status.NOT_EXERCISED, old, then, doubt);
  }

  /** Why the finding's absence proves nothing, or an empty string. */
  private String doubt(Finding old, TrackedLine line, LineUse use) {
    double expected =
        (double) old.count() * use.operations() / Math.max(1, line.ownUse().operations());
    if (!isChecked(old, after)) {
      return "Only level=strict looks for it, and the later run did not have that option.";
    }
    return switch (use.state()) {
      case NOT_RUN ->
          line.site() == null
              ? "Its pool was not used."
              : "No call to the pool ran at " + line.site() + '.';
      case UNCERTAIN -> "Its method has changed, and not all of its calls to the pool ran.";
      case REMOVED -> "";
      case RAN -> {
        Site first = firstReleaseThatDidNotRun(old);
        if (first != null) {
          yield "The first release, at " + first + ", did not run.";
        } else if (expected < Math.min(MIN_EXPECTED, old.count() / (2.0 * old.runs()))) {
          yield "That is too few to tell. Play for as long as before.";
        } else if (isIncomplete()) {
          yield "The later recording is incomplete, so it may lack this finding.";
        } else if (after.cutShort() && isLoss(old) && use.inUse() >= expected / 2) {
          yield "The later run was cut short, with "
              + Formats.count(use.inUse(), "object")
              + " from this line not released.";
        }
        yield "";
      }
    };
  }

  private String remarkOnFix(Finding old, TrackedLine line, LineUse use) {
    if (use.state() == State.REMOVED) {
      return "The call to the pool at " + line.site() + " has been removed.";
    } else if (isLoss(old)) {
      return use.inUse() == 0
          ? ""
          : "The run ended with "
              + Formats.count(use.inUse(), "object")
              + " from this line in use.";
    } else if (old.kind().needsStrictLevel()) {
      return "The objects were pooled as before; the recording cannot show that this line ran.";
    }
    return "";
  }

  /** A double release takes two lines. Null if the first one ran or has been removed. */
  private @Nullable Site firstReleaseThatDidNotRun(Finding old) {
    TrackedLine first = TrackedLine.of(old, Place.Role.RELEASED_AT, before);
    return old.kind() == FindingKind.DOUBLE_RELEASE
            && first != null
            && first.useIn(after).state() == State.NOT_RUN
        ? first.site()
        : null;
  }

  private static boolean isChecked(Finding finding, Report report) {
    return !finding.kind().needsStrictLevel() || report.runs().stream().anyMatch(Run::strict);
  }

  private static boolean isLoss(Finding finding) {
    return finding.kind() == FindingKind.LEAK || finding.kind() == FindingKind.GROWTH;
  }

  private static String withVerb(Finding finding, long count, LineUse use, TrackedLine line) {
    String verb = finding.kind() == FindingKind.LEAK ? " lost" : isLoss(finding) ? " held" : "";
    return amount(finding, count, use, line) + verb;
  }

  /** Such as {@code 20 of 20,000} or {@code 3 times in 1,200 releases}. */
  private static String amount(Finding finding, long count, LineUse use, TrackedLine line) {
    if (isLoss(finding)) {
      return Formats.number(count) + " of " + Formats.number(Math.max(count, use.operations()));
    }
    return Formats.count(count, finding.kind().countsObjects() ? "object" : "time")
        + " in "
        + Formats.count(use.operations(), line.acquires() ? "acquire" : "release");
  }
}
