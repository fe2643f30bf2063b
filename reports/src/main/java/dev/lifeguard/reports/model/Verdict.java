package dev.lifeguard.reports.model;

import java.util.ArrayList;
import java.util.List;

/**
 * A report's answer.
 *
 * @param headline one sentence
 * @param detail how much was watched or, if nothing was, what to do about it
 */
public record Verdict(Outcome outcome, String headline, String detail) {

  /** The kinds of answer. */
  public enum Outcome {
    ERRORS,
    WARNINGS,
    CLEAN,
    NOTHING_WATCHED
  }

  /** What to try when no pool was watched. */
  public static final String HOW_TO_WATCH =
      "Play until the game has used its pools. If it has a pool of its own that was not"
          + " recognised, run 'java -jar lifeguard.jar discover GAME.jar > pools.yaml' and add the"
          + " agent option pools=pools.yaml. If a launcher or build tool starts the game, put the"
          + " agent on the game's own JVM.";

  static Verdict of(Report report) {
    return of(report, extent(report), watched(report));
  }

  /** The end of the headline, which says if the report covers less than a whole run. */
  private static String extent(Report report) {
    if (report.partial()) {
      return " (partial: some of the recording could not be read).";
    }
    if (report.runs().stream().anyMatch(run -> run.ending() == Run.Ending.OUT_OF_MEMORY)) {
      return " (cut short: the game died of an OutOfMemoryError).";
    }
    if (report.mayHideFault()) {
      return " (incomplete: the agent stopped early or reached a limit).";
    }
    return report.cutShort() ? " (cut short, or still running)." : ".";
  }

  /**
   * For a game that is known to be running. It names no time, so it changes only with the pools.
   */
  public static Verdict soFar(Report report) {
    return of(
        report,
        " so far.",
        "Lifeguard has watched " + Formats.count(report.acquires(), "acquire") + ".");
  }

  private static Verdict of(Report report, String extent, String detail) {
    long errors = report.count(Severity.ERROR);
    long warnings = report.count(Severity.WARNING);
    if (report.pools().isEmpty() && errors + warnings == 0) {
      return new Verdict(
          Outcome.NOTHING_WATCHED, "No pool was watched, so nothing was checked.", HOW_TO_WATCH);
    }
    String pools = report.watchedInWords();
    String fresh = report.accepted().isEmpty() ? "" : "new ";
    if (errors + warnings == 0) {
      return new Verdict(
          Outcome.CLEAN,
          "No "
              + fresh
              + "faults found in "
              + pools
              + mention(report.findings(), ", but ")
              + extent,
          detail);
    }
    List<String> faults = new ArrayList<>();
    if (errors > 0) {
      faults.add(Formats.count(errors, fresh + "error"));
    }
    if (warnings > 0) {
      faults.add(Formats.count(warnings, fresh + "warning"));
    }
    return new Verdict(
        errors > 0 ? Outcome.ERRORS : Outcome.WARNINGS,
        "Found "
            + String.join(" and ", faults)
            + " in the use of "
            + pools
            + mention(report.findings(), ", and ")
            + extent,
        detail);
  }

  /** Such as {@code , but 2 growth findings need a look}. Empty if there is nothing to mention. */
  public static String mention(List<Finding> findings, String conjunction) {
    List<String> counts = new ArrayList<>();
    long total = 0;
    for (FindingKind kind : FindingKind.values()) {
      long count = findings.stream().filter(finding -> finding.kind() == kind).count();
      if (kind.isNamedInHeadline() && count > 0) {
        counts.add(Formats.count(count, kind.id() + (kind.isSizing() ? " pool" : " finding")));
        total += count;
      }
    }
    return total == 0
        ? ""
        : conjunction
            + String.join(" and ", counts)
            + (total == 1 ? " needs a look" : " need a look");
  }

  private static String watched(Report report) {
    long millis = report.runs().stream().mapToLong(run -> run.duration().toMillis()).sum();
    int runs = report.runs().size();
    return "Lifeguard watched "
        + Formats.count(report.acquires(), "acquire")
        + (report.resources().isEmpty()
            ? " (an object leaving a pool) over "
            : " (an object leaving a pool, or a new buffer or disposable) over ")
        + Formats.duration(millis)
        + (runs > 1 ? " in " + Formats.count(runs, "run") : "")
        + ".";
  }
}
