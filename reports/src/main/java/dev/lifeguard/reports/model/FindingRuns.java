package dev.lifeguard.reports.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The runs that had a finding.
 *
 * @param checked how many runs could have had it, these included
 * @param example the run that the finding's words and lines are from
 * @param timeline its pool in that run, or null if the recording has no figures for the pool
 */
public record FindingRuns(
    List<InRun> all, int checked, String example, @Nullable Timeline timeline) {

  /** For a finding whose run has not been read to its end. */
  public static final FindingRuns NONE = new FindingRuns(List.of(), 0, "", null);

  /**
   * The finding's count in one run.
   *
   * @param source the name of the run's recording
   */
  public record InRun(String runId, String source, long count) {}

  public static FindingRuns of(Run run, long count, @Nullable Timeline timeline) {
    return new FindingRuns(
        List.of(new InRun(run.id(), run.source(), count)), 1, run.source(), timeline);
  }

  /** Such as {@code 2 of 5 runs}, or {@code 1 of the 2 runs that checked for it}. */
  public String share(int runsInReport) {
    if (checked == runsInReport) {
      return Formats.shareOfRuns(all.size(), checked);
    }
    return checked == 1
        ? "the only run that checked for it"
        : Formats.number(all.size())
            + " of the "
            + Formats.count(checked, "run")
            + " that checked for it";
  }
}
