package dev.lifeguard.reports.performance;

import static dev.lifeguard.reports.model.Formats.bytes;
import static dev.lifeguard.reports.model.Formats.count;
import static dev.lifeguard.reports.model.Formats.millis;
import static dev.lifeguard.reports.model.Formats.number;

import dev.lifeguard.reports.model.Formats;
import dev.lifeguard.reports.model.FrameStats;
import dev.lifeguard.reports.model.Garbage;
import dev.lifeguard.reports.model.GcStats;
import dev.lifeguard.reports.model.Performance;
import dev.lifeguard.reports.model.PerformanceTimeline.LongFrame;
import dev.lifeguard.reports.model.Pool;
import dev.lifeguard.reports.model.Report;
import dev.lifeguard.reports.model.Run;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** The sentences on frames, collections, garbage and savings that every output shares. */
public record PerformanceSummary(Report report) {
  private static final int NEGLIGIBLE_MARGIN_POINTS = 5;

  /** One frame at 60 Hz. Only a simulation has long frames that are shorter. */
  private static final long SHORTEST_VISIBLE_NANOS = 1_000_000_000 / 60;

  /** Less garbage causes a collection every few hours at most. */
  private static final long NEGLIGIBLE_BYTES_PER_SECOND = 1000;

  private static final String NOT_RECORDED = "Not measured by this recording's agent.";

  /** One sentence if collections made the game stutter, or else an empty string. */
  public String stutter() {
    FrameStats frames = performance().frames();
    if (frames == null || frames.longFromGc() == 0) {
      return "";
    }
    // The longest pause of all may have come during loading.
    long pause =
        performance().timeline().longFrames().stream()
            .filter(frame -> frame.cause().equals("collection"))
            .mapToLong(LongFrame::pause)
            .max()
            .orElse(performance().gc().longest());
    if (frames.median() + pause < SHORTEST_VISIBLE_NANOS) {
      return "";
    }
    return "The game stutters: garbage collections caused "
        + (frames.longFromGc() < frames.longFrames() ? number(frames.longFromGc()) + " of " : "")
        + count(frames.longFrames(), "long frame")
        + ", with pauses of up to "
        + millis(pause)
        + ".";
  }

  public String frames() {
    FrameStats frames = performance().frames();
    if (frames == null) {
      return performance().measured()
          ? "Unknown. Name the method that is one frame with the agent option"
              + " frame=com.example.Game#tick."
          : NOT_RECORDED;
    }
    String method = Formats.simpleName(frames.method()).replace('#', '.');
    return number(frames.count())
        + ", median "
        + millis(frames.median())
        + " ("
        + millis(frames.medianCall())
        + " in "
        + method
        + "), longest "
        + millis(frames.longest())
        + ". "
        + longFrames(frames)
        + (frames.waits() == 0
            ? ""
            : " Not counted: " + count(frames.waits(), "wait") + " between calls.");
  }

  public String collections() {
    GcStats gc = performance().gc();
    String games =
        gc.count() == 0
            ? "None."
            : number(gc.count())
                + (gc.longestAtMost() > gc.longest()
                    ? ", longest pause at least "
                    : ", longest pause ")
                + millis(gc.longest())
                + ", "
                + millis(gc.total())
                + " in all.";
    return games
        + (gc.explicit() == 0 ? "" : " Calls of System.gc() caused " + number(gc.explicit()) + ".")
        + (gc.ownCount() == 0
            ? ""
            : " Lifeguard ran "
                + number(gc.ownCount())
                + " of its own to check for leaks, which paused the game for "
                + (gc.ownTotal() == 0 ? "under 1 ms" : millis(gc.ownTotal()))
                + ".");
  }

  public String garbage() {
    Garbage garbage = performance().garbage();
    if (garbage == null) {
      return performance().measured()
          ? "Not measured. That takes a few seconds of play."
          : NOT_RECORDED;
    }
    Long perFrame = garbage.bytesPerFrame();
    return (perFrame == null ? "" : bytes(perFrame) + " a frame, ")
        + bytes(garbage.bytesPerSecond())
        + " a second, over "
        + Formats.duration(garbage.nanos() / 1_000_000)
        + " of play."
        + (report.runs().stream().anyMatch(Run::strict)
            ? " The strict level makes objects larger, so the game makes less without it."
            : "")
        + ranking(garbage);
  }

  /** What the pools save, beside what the game allocates. Empty without pools. */
  public String savings() {
    List<PoolWorth> pools = PoolWorth.ranked(report);
    if (pools.isEmpty()) {
      return report.objectPools().isEmpty()
          ? ""
          : "What the pools save is unknown, since the agent did not measure their objects.";
    }
    PoolWorth.Scale scale = PoolWorth.Scale.of(report);
    long certain = 0;
    long possible = 0;
    for (PoolWorth worth : pools) {
      Pool pool = worth.pool();
      certain += pool.savingIsUpperBound() ? 0 : pool.garbageSaved();
      possible += pool.savingIsUpperBound() ? pool.garbageSaved() : 0;
    }
    String certainRate = bytes(Math.round(certain / scale.units()));
    String possibleRate = bytes(Math.round(possible / scale.units()));
    return "The pools save "
        + (certain == 0 && possible > 0 ? "up to " + possibleRate : certainRate)
        + " of garbage "
        + scale.unit()
        + (certain > 0 && possible > 0 ? ", and up to " + possibleRate + " more" : "")
        + (scale.garbage() == null ? "." : "; the game still makes " + bytes(scale.garbage()) + ".")
        + (possible > 0
            ? " \"Up to\" marks short-lived objects, whose allocation the JIT might have removed"
                + " without a pool."
            : "")
        + (pools.stream().anyMatch(worth -> worth.pool().creation().resizable())
            ? " A pool saves more than this if its objects' lists or arrays grow with use."
            : "");
  }

  /** A sentence on the pools that hardly ever reuse an object, or an empty string. */
  public String savingNothing() {
    List<String> names =
        report.pools().stream().filter(Pool::savesNothing).map(Pool::name).toList();
    if (names.isEmpty()) {
      return "";
    }
    return String.join(", ", names)
        + (names.size() == 1 ? " saved nothing: it" : " saved nothing: each")
        + " created about as many objects as it handed out.";
  }

  /** A sentence on the pools that are not worth having, or an empty string. */
  public String notWorthHaving() {
    String names =
        PoolWorth.ranked(report).stream()
            .filter(worth -> !worth.worthHaving())
            .map(worth -> worth.pool().name())
            .collect(Collectors.joining(", "));
    return names.isEmpty()
        ? ""
        : "Not worth having, unless the objects are slow to create or busier in other parts of the"
            + " game: "
            + names
            + ".";
  }

  private Performance performance() {
    return report.performance();
  }

  private static String longFrames(FrameStats frames) {
    if (frames.longFrames() == 0) {
      return "None was long.";
    }
    List<String> causes = new ArrayList<>();
    causes.add(
        (frames.longFromGc() == 0 ? "none" : number(frames.longFromGc())) + " from collections");
    if (frames.longFromLifeguard() > 0) {
      causes.add(number(frames.longFromLifeguard()) + " from Lifeguard's own work");
    }
    if (frames.longFromOther() > 0) {
      causes.add(number(frames.longFromOther()) + " from other work");
    }
    return number(frames.longFrames())
        + (frames.longFrames() == 1 ? " was long: " : " were long: ")
        + String.join(", ", causes)
        + ".";
  }

  /** The 95% margin of error of a share near one half, which is the widest. */
  private static String margin(long samples) {
    long points = Math.round(100 / Math.sqrt((double) samples));
    return points <= NEGLIGIBLE_MARGIN_POINTS
        ? ""
        : " The lines' shares come from "
            + number(samples)
            + " samples, and may be off by "
            + points
            + " percentage points.";
  }

  private static String ranking(Garbage garbage) {
    if (garbage.ranked()) {
      long unsampled = Math.round(garbage.unsampledShare() * 100);
      String missed =
          unsampled == 0
              ? ""
              : " About "
                  + unsampled
                  + "% of it was never sampled, as happens in threads that soon end.";
      return missed
          + (garbage.sites().isEmpty()
              ? " No line of the game's stands out among the "
                  + number(garbage.samples())
                  + " samples."
              : margin(garbage.samples()));
    } else if (garbage.bytesPerSecond() < NEGLIGIBLE_BYTES_PER_SECOND) {
      return " That is too little to matter, and too few samples were taken to rank lines.";
    }
    return " Too few allocation samples ("
        + number(garbage.samples())
        + ") to rank lines. For more, play longer or add the JVM options -XX:TLABSize=8k"
        + " -XX:-ResizeTLAB -XX:TLABRefillWasteFraction=1.";
  }
}
