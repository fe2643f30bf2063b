package dev.lifeguard.reports.jmc;

import dev.lifeguard.reports.jmc.Answer.Grade;
import dev.lifeguard.reports.model.Formats;
import dev.lifeguard.reports.model.Report;
import dev.lifeguard.reports.model.Verdict;
import java.util.List;

/** Says how much was watched, and what the other rules could not check. */
public final class CoverageRule extends PoolRule {
  static final String NAME = "Pool Coverage";

  public CoverageRule() {
    super("coverage", NAME);
  }

  @Override
  Answer answer(Report report) {
    Verdict verdict = report.verdict();
    List<String> caveats = report.caveats();
    String explanation = String.join("\n", caveats);
    if (verdict.outcome() == Verdict.Outcome.NOTHING_WATCHED) {
      return new Answer(Grade.WARNING, verdict.headline(), explanation, verdict.detail());
    }
    String watched = Formats.count(report.pools().size(), "object pool") + ". " + verdict.detail();
    return caveats.isEmpty()
        ? new Answer(Grade.OK, watched, "", "")
        : new Answer(Grade.INFO, watched + " Not all was checked.", explanation, "");
  }

  @Override
  Answer unreadable(String problem) {
    return new Answer(Grade.WARNING, problem, "", "Install the plug-in that came with the agent.");
  }
}
