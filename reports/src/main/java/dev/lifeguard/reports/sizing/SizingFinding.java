package dev.lifeguard.reports.sizing;

import static dev.lifeguard.reports.model.Formats.bytes;
import static dev.lifeguard.reports.model.Formats.count;
import static dev.lifeguard.reports.model.Formats.number;
import static dev.lifeguard.reports.model.Formats.percent;

import dev.lifeguard.reports.model.Counts;
import dev.lifeguard.reports.model.Finding;
import dev.lifeguard.reports.model.FindingKind;
import dev.lifeguard.reports.model.FindingRuns;
import dev.lifeguard.reports.model.Formats;
import dev.lifeguard.reports.model.Place;
import dev.lifeguard.reports.model.Pool;
import dev.lifeguard.reports.model.Severity;
import dev.lifeguard.reports.model.Site;
import java.util.List;

/**
 * Writes the finding for a pool of the wrong size.
 *
 * @param pool its figures in one run
 * @param demand the size that its objects need
 * @param cap the cap to suggest, which is higher if it also holds for a busier type
 */
public record SizingFinding(Sizing sizing, Pool pool, long demand, long cap) {

  /** Holds no line number, so it survives moved lines. */
  public String fingerprint() {
    Site madeAt = pool.facts().madeAt();
    String maker =
        madeAt == null ? pool.facts().poolClass() : madeAt.className() + "." + madeAt.method();
    return kind() + ":" + pool.type() + ":" + maker;
  }

  /** The finding for the nth pool, from 1, with this fingerprint. */
  public Finding finding(int nth) {
    boolean small = sizing == Sizing.UNDERSIZED;
    return new Finding(
        nth == 1 ? fingerprint() : fingerprint() + ":" + nth,
        Finding.Aliases.NONE,
        kind(),
        Severity.INFO,
        pool.name(),
        pool.type(),
        sizing.wasted(pool),
        FindingRuns.NONE,
        null,
        small ? churn() : surplus(),
        (small ? costOfChurn() : costOfSurplus()) + " " + worth(),
        remedy(small),
        List.of(new Place(Place.Role.AT, "pool made at", pool.facts().madeAt())),
        Finding.Evidence.NONE);
  }

  private String kind() {
    return (sizing == Sizing.UNDERSIZED ? FindingKind.UNDERSIZED : FindingKind.OVERSIZED).id();
  }

  private String remedy(boolean small) {
    if (!small && cap > demand) {
      return "Prewarm at most "
          + count(demand, "object")
          + " of this type, or let sweeps remove the rest. Do not cap the pool below "
          + number(cap)
          + ", which another of its types needs.";
    }
    String madeBy = pool.facts().madeBy();
    String template = instructions();
    String remedy =
        (madeBy == null || isPoolCore()
                ? ""
                : sourceName(madeBy) + " made this pool for the game. ")
            + template
                .replace("{n}", Long.toString(cap))
                .replace("{type}", sourceName(pool.type()));
    // What a cap would do is not known if there is no cap to set, or if it may hold for each key.
    return template.contains("{n}") && pool.facts().howToResize() != null
        ? remedy + " " + (small ? promiseNoChurn() : promiseLessMemory())
        : remedy;
  }

  private String instructions() {
    String own = pool.facts().howToResize();
    if (own == null && isPoolCore()) {
      return "Cap it at {n} idle objects of a type: `PoolSettings.defaults().maxIdle({n})`.";
    } else if (own == null) {
      return "Cap it at {n} idle objects and prewarm {n} while loading. A recording by a newer agent gives the calls for its library.";
    }
    if (!own.isEmpty()) {
      return own;
    }
    return pool.facts().madeBy() == null
        ? "Cap it at {n} idle objects and prewarm {n} while loading."
        : "Cap it at {n} idle objects if the library lets you; if not, there is nothing to change in the game.";
  }

  /** The game gives these pools their settings, whichever of the library's classes makes them. */
  private boolean isPoolCore() {
    return pool.facts().library().equals("pool-core");
  }

  private static String sourceName(String binaryName) {
    return Formats.simpleName(binaryName).replace('$', '.');
  }

  private String churn() {
    long max = pool.facts().max();
    return pool.name()
        + " keeps discarding objects and creating new ones: up to "
        + number(pool.counts().peakInUse())
        + " were in use at once"
        + (max < 0 ? "" : ", but it keeps only " + number(max));
  }

  private String surplus() {
    Counts counts = pool.counts();
    return pool.name()
        + " holds "
        + count(counts.idle(), "idle object")
        + (demand < counts.peakInUse()
            ? " since a burst of " + number(counts.peakInUse()) + ", but lately at most "
            : ", but at most ")
        + number(demand)
        + " were in use at once";
  }

  private String costOfChurn() {
    return "That made " + wasted() + " of needless garbage.";
  }

  private String costOfSurplus() {
    return "That keeps "
        + wasted()
        + " in memory for nothing"
        + (isKeyed() ? ", unless its types take turns and each needs its own." : ".");
  }

  private String wasted() {
    long objects = sizing.wasted(pool);
    long size = pool.bytesEach();
    return count(objects, "object") + (size > 0 ? " (at least " + bytes(objects * size) + ")" : "");
  }

  private String worth() {
    return pool.counts().reused() == 0 || pool.savesNothing()
        ? "As it is, the pool saves nothing."
        : "The pool's reuse rate is "
            + percent(pool.counts().reuseRate())
            + ", which saved "
            + bytes(pool.garbageSaved())
            + " of garbage.";
  }

  private String promiseNoChurn() {
    Counts counts = pool.counts();
    boolean predictable = pool.facts().instances() <= 1 && counts.swept() == 0 && !isKeyed();
    return "The same run would then discard nothing"
        + (predictable
            ? ", and create "
                + count(cap, "object")
                + " instead of "
                + number(counts.created())
                + "."
            : ".");
  }

  private String promiseLessMemory() {
    return "The same run would then end with at most "
        + count(cap, "idle object")
        + (isKeyed() ? " of a type" : "")
        + (pool.facts().instances() > 1 ? " in each of these pools." : ".");
  }

  private boolean isKeyed() {
    return pool.facts().capPerKey();
  }
}
