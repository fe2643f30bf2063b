package dev.lifeguard.reports.model;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** Writes the sentences that say what was not watched or checked. */
final class Caveats {
  private static final int MAX_NAMED_RECORDINGS = 10;

  private final List<Run> runs;
  private final List<String> sentences = new ArrayList<>();

  private Caveats(List<Run> runs) {
    this.runs = runs;
  }

  static List<String> of(Report report) {
    Caveats caveats = new Caveats(report.runs());
    caveats.addDamage();
    caveats.add(
        run -> run.gaps().stoppedEarly(),
        "The agent stopped watching early",
        ": what the game did after that is neither counted nor checked.");
    caveats.add(
        run -> run.ending() == Run.Ending.OUT_OF_MEMORY,
        "The game died of an OutOfMemoryError",
        ": the figures are the last that could be written.");
    caveats.add(
        run -> run.ending() == Run.Ending.HALT,
        "The run was cut short by Runtime.halt",
        ": the figures are those at that moment.");
    caveats.add(
        run -> run.cutShort() && run.ending() == Run.Ending.OTHER && !run.gaps().stoppedEarly(),
        "The run was cut short, or is still going",
        ": the figures are the last that were written, and its final seconds may be missing.");
    caveats.add(
        Run::attached,
        "The agent was attached to a running game",
        ": what happened before that is neither counted nor checked.");
    caveats.sentences.addAll(report.notes());
    if (!report.pools().isEmpty()) {
      caveats.add(
          run -> !run.strict(),
          "use-after-release and stale-state were not checked",
          ": add the agent option level=strict.");
    }
    return List.copyOf(caveats.sentences);
  }

  private void addDamage() {
    List<Run> damaged = runs.stream().filter(Run::partial).toList();
    for (Run run : damaged.subList(0, Math.min(damaged.size(), MAX_NAMED_RECORDINGS))) {
      sentences.add("This report is partial: " + run.source() + " " + run.damage() + ".");
    }
    if (damaged.size() > MAX_NAMED_RECORDINGS) {
      sentences.add(
          Formats.count(damaged.size() - MAX_NAMED_RECORDINGS, "more recording")
              + " could not be read in full.");
    }
  }

  private void add(Predicate<Run> applies, String fact, String consequence) {
    long affected = runs.stream().filter(applies).count();
    if (affected > 0) {
      String share =
          runs.size() == 1 ? "" : " (" + Formats.shareOfRuns(affected, runs.size()) + ")";
      sentences.add(fact + share + consequence);
    }
  }
}
