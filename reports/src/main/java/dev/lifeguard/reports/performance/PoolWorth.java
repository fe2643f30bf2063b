package dev.lifeguard.reports.performance;

import dev.lifeguard.reports.model.Formats;
import dev.lifeguard.reports.model.FrameStats;
import dev.lifeguard.reports.model.Garbage;
import dev.lifeguard.reports.model.Pool;
import dev.lifeguard.reports.model.Report;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How much garbage a pool saves.
 *
 * @param rate the saving in the unit of {@link Scale#unit}
 * @param worthHaving false only if the run shows that the pool is not
 */
public record PoolWorth(Pool pool, long rate, boolean worthHaving) {
  /** Each is about 1 kB a second. */
  private static final long NEGLIGIBLE_PER_FRAME = 16;

  private static final long NEGLIGIBLE_PER_SECOND = 1000;

  /** Each is about 5 seconds. A shorter run has not given a pool its chance. */
  private static final long MIN_FRAMES = 300;

  private static final long MIN_SECONDS = 5;

  /**
   * What savings are measured against.
   *
   * @param unit {@code a frame} or, if frames are unknown, {@code a second}
   * @param units how many of those the runs lasted
   * @param garbage the game's bytes in one unit, or null if they are unknown
   */
  public record Scale(String unit, double units, @Nullable Long garbage, boolean perFrame) {
    public static Scale of(Report report) {
      FrameStats frames = report.performance().frames();
      Garbage garbage = report.performance().garbage();
      if (frames != null) {
        Long bytes = garbage == null ? null : garbage.bytesPerFrame();
        return new Scale("a frame", Math.max(1, frames.count()), bytes, true);
      }
      long millis = report.runs().stream().mapToLong(run -> run.duration().toMillis()).sum();
      Long bytes = garbage == null ? null : garbage.bytesPerSecond();
      return new Scale("a second", Math.max(1, millis) / 1000.0, bytes, false);
    }
  }

  /** The pools whose objects were measured: certain savings first, and negligible ones last. */
  public static List<PoolWorth> ranked(Report report) {
    Scale scale = Scale.of(report);
    double total = scale.garbage() == null ? 0 : scale.garbage() * scale.units();
    for (Pool pool : report.pools()) {
      total += pool.savingIsUpperBound() ? 0 : pool.garbageSaved();
    }
    List<PoolWorth> all = new ArrayList<>();
    for (Pool pool : report.pools()) {
      if (pool.creation().measured() && !pool.facts().resource()) {
        long rate = Math.round(pool.garbageSaved() / scale.units());
        boolean pointless = isJudged(pool, scale) && savesTooLittle(pool, scale, total);
        all.add(new PoolWorth(pool, rate, !pointless));
      }
    }
    all.sort(
        Comparator.comparing((PoolWorth worth) -> !worth.worthHaving() || worth.rate() == 0)
            .thenComparing(worth -> worth.pool().savingIsUpperBound())
            .thenComparingLong(worth -> -worth.pool().garbageSaved()));
    return all;
  }

  /** Such as {@code up to 7.2 kB}. */
  public String rateInWords() {
    return (pool.savingIsUpperBound() && rate > 0 ? "up to " : "") + Formats.bytes(rate);
  }

  /**
   * The game cannot remove a library's pool, a pool of resources is not there for garbage, and one
   * of resizable objects may save far more than their creation.
   */
  private static boolean isJudged(Pool pool, Scale scale) {
    String library = pool.facts().library();
    return scale.units() >= (scale.perFrame() ? MIN_FRAMES : MIN_SECONDS)
        && pool.facts().madeBy() == null
        && pool.counts().acquires() > 0
        && !pool.creation().holdsResource()
        && !pool.creation().resizable()
        && !library.contains("Commons")
        && !library.contains("Netty");
  }

  private static boolean savesTooLittle(Pool pool, Scale scale, double totalBytes) {
    long negligible = scale.perFrame() ? NEGLIGIBLE_PER_FRAME : NEGLIGIBLE_PER_SECOND;
    // Even with every object reused, so that a leak or a low cap does not condemn a useful pool.
    double atBest = (double) pool.counts().acquires() * pool.bytesEach();
    return atBest < negligible * scale.units() && pool.garbageSaved() <= totalBytes / 100;
  }
}
