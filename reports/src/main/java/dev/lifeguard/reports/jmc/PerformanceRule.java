package dev.lifeguard.reports.jmc;

import dev.lifeguard.reports.jmc.Answer.Grade;
import dev.lifeguard.reports.model.Formats;
import dev.lifeguard.reports.model.FrameStats;
import dev.lifeguard.reports.model.Report;
import dev.lifeguard.reports.performance.GarbageRemedy;
import dev.lifeguard.reports.performance.PerformanceSummary;
import dev.lifeguard.reports.performance.PoolWorth;
import java.util.ArrayList;
import java.util.List;

/** The rules on stutter, garbage and the pools' worth. None is above information. */
public final class PerformanceRule {
  private PerformanceRule() {}

  /** Frames, collections, and the lines that make the most garbage. */
  public static final class Stutter extends PoolRule {
    public Stutter() {
      super(Rank.PERFORMANCE, "stutter", "Frames and Garbage");
    }

    @Override
    Answer answer(Report report) {
      PerformanceSummary summary = new PerformanceSummary(report);
      List<String> figures = new ArrayList<>();
      figures.add("Collections: " + summary.collections());
      figures.add("Garbage: " + summary.garbage());
      List<String> remedies = new ArrayList<>();
      for (GarbageRemedy remedy : GarbageRemedy.top(report)) {
        String site = remedy.line().site().toString();
        figures.add(remedy.percent() + " " + site + ": " + remedy.what() + ", " + remedy.amount());
        remedies.add(site + ": " + remedy.text());
      }
      return new Answer(
          grade(report),
          (summary.stutter() + " Frames: " + summary.frames()).strip(),
          Section.ofSentences(figures),
          Section.ofSentences(remedies));
    }

    private static Grade grade(Report report) {
      FrameStats frames = report.performance().frames();
      if (frames != null) {
        return frames.longFromGc() == 0 ? Grade.OK : Grade.INFO;
      }
      return report.performance().garbage() == null ? Grade.NOT_CHECKED : Grade.OK;
    }
  }

  /** What each pool saves. */
  public static final class Worth extends PoolRule {
    private static final int MAX_POOLS = 20;

    public Worth() {
      super(Rank.PERFORMANCE, "worth", "Pool Worth");
    }

    @Override
    Answer answer(Report report) {
      PerformanceSummary summary = new PerformanceSummary(report);
      List<PoolWorth> pools = PoolWorth.ranked(report);
      if (pools.isEmpty()) {
        return new Answer(Grade.NOT_CHECKED, "No pool's objects were measured.");
      }
      String unit = PoolWorth.Scale.of(report).unit();
      List<String> rows = new ArrayList<>();
      for (PoolWorth worth : pools.subList(0, Math.min(pools.size(), MAX_POOLS))) {
        rows.add(
            worth.pool().name()
                + " saves "
                + worth.rateInWords()
                + " "
                + unit
                + "; one object takes "
                + Formats.bytes(worth.pool().bytesEach())
                + ".");
      }
      // A pool that saves little does no harm, but one that reuses nothing is probably misused.
      return new Answer(
          summary.savingNothing().isEmpty() ? Grade.OK : Grade.INFO,
          summary.savings(),
          Section.ofSentences(rows),
          Section.ofSentences(List.of(summary.savingNothing(), summary.notWorthHaving())));
    }
  }
}
