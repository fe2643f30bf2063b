package dev.lifeguard.reports.jmc;

import dev.lifeguard.reports.jmc.Answer.Grade;
import dev.lifeguard.reports.model.Report;
import dev.lifeguard.reports.model.Verdict;
import java.util.List;

/** Says how much was watched, and what the other rules could not check. */
public final class CoverageRule extends PoolRule {
  static final String NAME = "Pool Coverage";

  public CoverageRule() {
    super(Rank.COVERAGE, "coverage", NAME);
  }

  @Override
  Answer answer(Report report) {
    Verdict verdict = report.verdict();
    List<Section> caveats = Section.ofSentences(report.caveats());
    if (verdict.outcome() == Verdict.Outcome.NOTHING_WATCHED) {
      return new Answer(
          Grade.WARNING,
          verdict.headline(),
          caveats,
          Section.ofSentences(List.of(verdict.detail())));
    }
    // Almost every run has caveats. Only one that may hide a fault spoils a clean result.
    Grade grade = report.mayHideFault() || report.partial() ? Grade.INFO : Grade.OK;
    return new Answer(grade, verdict.headline() + " " + verdict.detail(), caveats, List.of());
  }

  @Override
  Answer unreadable(String problem) {
    List<String> remedy = List.of("Install the plug-in that came with the agent.");
    return new Answer(Grade.WARNING, problem, List.of(), Section.ofSentences(remedy));
  }
}
