package dev.lifeguard.reports.diff;

import dev.lifeguard.agent.baseline.CodeLocation;
import dev.lifeguard.reports.diff.LineUse.State;
import dev.lifeguard.reports.model.Finding;
import dev.lifeguard.reports.model.FindingKind;
import dev.lifeguard.reports.model.Place;
import dev.lifeguard.reports.model.PoolCall;
import dev.lifeguard.reports.model.Report;
import dev.lifeguard.reports.model.Site;
import dev.lifeguard.reports.model.SiteUse;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A line that acquires or releases objects of one type, which can be found again in a report on an
 * edited game. It is known by its place among its method's calls, such as the second {@code
 * obtain}.
 *
 * @param site null for the pools as a whole, if no line of the finding calls a pool
 */
record TrackedLine(Report origin, String type, @Nullable Site site, boolean acquires) {

  /**
   * The line that must run for the finding to occur: its own, or else the nearest that is counted.
   */
  static TrackedLine of(Finding finding, Report report) {
    for (Place.Role role : List.of(Place.Role.AT, Place.Role.RELEASED_AT, Place.Role.ACQUIRED_AT)) {
      TrackedLine line = of(finding, role, report);
      if (line != null) {
        return line;
      }
    }
    return new TrackedLine(report, finding.type(), null, true);
  }

  /** Null unless the finding has a line in that role, and that line calls the pool. */
  static @Nullable TrackedLine of(Finding finding, Place.Role role, Report report) {
    Site site = finding.site(role);
    boolean releaseFault =
        finding.kind() == FindingKind.DOUBLE_RELEASE || finding.kind() == FindingKind.WRONG_POOL;
    boolean releases = role == Place.Role.RELEASED_AT || (role == Place.Role.AT && releaseFault);
    // One line can do both.
    for (boolean acquires : List.of(!releases, releases)) {
      TrackedLine line = new TrackedLine(report, finding.type(), site, acquires);
      if (site != null && line.ownUse().operations() > 0) {
        return line;
      }
    }
    return null;
  }

  LineUse ownUse() {
    return LineUse.of(uses(origin, each -> site == null || site.equals(each)), acquires);
  }

  /** How often it ran in another version of the game. */
  LineUse useIn(Report other) {
    if (site == null) {
      return LineUse.of(uses(other, each -> true), acquires);
    }
    List<PoolCall> calls = origin.poolCalls().getOrDefault(site.className(), List.of());
    List<PoolCall> otherCalls = other.poolCalls().get(site.className());
    for (PoolCall call : calls) {
      if (otherCalls != null && call.line() == site.line() && call.method().equals(site.method())) {
        return byPosition(site, call, calls, otherCalls, other);
      }
    }
    return byLinesThatRan(site, other);
  }

  private LineUse byPosition(
      Site line, PoolCall call, List<PoolCall> calls, List<PoolCall> otherCalls, Report other) {
    List<PoolCall> alike = alike(calls, call, true);
    List<PoolCall> otherAlike = alike(otherCalls, call, true);
    if (otherAlike.isEmpty()) {
      LineUse replaced = LineUse.of(usesInMethod(other, line), acquires);
      if (replaced.operations() > 0) {
        return replaced;
      }
      // If the class has as many such calls as before, the method has been renamed.
      alike = alike(calls, call, false);
      otherAlike = alike(otherCalls, call, false);
      if (otherAlike.size() < alike.size()) {
        return LineUse.none(listsAllCalls(other, line) ? State.REMOVED : State.NOT_RUN);
      }
    }
    List<PoolCall> candidates =
        alike.size() == otherAlike.size()
            ? List.of(otherAlike.get(alike.indexOf(call)))
            : otherAlike;
    List<SiteUse> ran = new ArrayList<>();
    boolean allRan = true;
    for (PoolCall candidate : candidates) {
      Predicate<@Nullable Site> isCandidate =
          each ->
              each != null
                  && each.className().equals(line.className())
                  && each.method().equals(candidate.method())
                  && each.line() == candidate.line();
      ran.addAll(uses(other, isCandidate));
      allRan &=
          other.pools().stream()
              .flatMap(pool -> pool.sites().stream())
              .anyMatch(use -> isCandidate.test(use.site()));
    }
    return allRan || ran.isEmpty() ? LineUse.of(ran, acquires) : LineUse.none(State.UNCERTAIN);
  }

  /** For a line that stack walks found, such as a disposable's, and for recordings from 0.1.0. */
  private LineUse byLinesThatRan(Site line, Report other) {
    List<Integer> lines = lineNumbers(usesInMethod(origin, line));
    List<SiteUse> otherUses = usesInMethod(other, line);
    List<Integer> otherLines = lineNumbers(otherUses);
    int number =
        lines.size() == otherLines.size()
            ? otherLines.get(lines.indexOf(line.line()))
            : line.line();
    if (!otherLines.isEmpty() && !otherLines.contains(number)) {
      return LineUse.none(State.UNCERTAIN);
    }
    return LineUse.of(otherUses.stream().filter(use -> lineOf(use) == number).toList(), acquires);
  }

  /**
   * The calls to a pool that is discovered after its caller has loaded are listed once one runs.
   */
  private boolean listsAllCalls(Report other, Site line) {
    return origin.pools().stream()
            .noneMatch(
                pool -> pool.type().equals(type) && pool.facts().library().equals("discovered"))
        || !uses(other, each -> each != null && each.className().equals(line.className()))
            .isEmpty();
  }

  private List<SiteUse> usesInMethod(Report report, Site line) {
    return uses(
            report,
            each ->
                each != null
                    && each.className().equals(line.className())
                    && isSameMethod(each.method(), line.method()))
        .stream()
        .filter(use -> (acquires ? use.acquires() : use.releases()) > 0)
        .toList();
  }

  private List<SiteUse> uses(Report report, Predicate<@Nullable Site> wanted) {
    return report.pools().stream()
        .filter(pool -> pool.type().equals(type))
        .flatMap(pool -> pool.sites().stream())
        .filter(use -> wanted.test(use.site()))
        .toList();
  }

  private static List<PoolCall> alike(List<PoolCall> calls, PoolCall call, boolean inItsMethod) {
    return calls.stream()
        .filter(each -> each.callee().equals(call.callee()))
        .filter(each -> !inItsMethod || isSameMethod(each.method(), call.method()))
        .sorted(Comparator.comparingInt(PoolCall::line))
        .toList();
  }

  private static boolean isSameMethod(String one, String other) {
    return CodeLocation.enclosingMethod(one).equals(CodeLocation.enclosingMethod(other));
  }

  private static List<Integer> lineNumbers(List<SiteUse> uses) {
    return uses.stream().map(TrackedLine::lineOf).distinct().sorted().toList();
  }

  private static int lineOf(SiteUse use) {
    return use.site() == null ? 0 : use.site().line();
  }
}
