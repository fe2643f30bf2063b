package dev.lifeguard.reports.performance;

import dev.lifeguard.reports.model.Allocation;
import dev.lifeguard.reports.model.Counts;
import dev.lifeguard.reports.model.Formats;
import dev.lifeguard.reports.model.Pool;
import dev.lifeguard.reports.model.Report;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A watched pool of the class that a line allocates, and the advice that involves it.
 *
 * @param createsThem whether the line's objects are this pool's own creations
 */
record ExistingPool(Pool pool, boolean createsThem) {
  static final String HOW_TO_REUSE_MORE =
      "Keep one pool for the whole game, release every object that is acquired, and let the pool"
          + " hold as many as are in use at its peak.";

  private static final String MADE_SEVERAL =
      "The game made several such pools, and each started empty. ";

  private static final int MANY_CREATED = 100;

  /** A pool that is filling has created at most this many times its peak. */
  private static final double CREATED_WHILE_FILLING = 1.25;

  /** Its groups are the package, and how the name of the superclass ends. */
  private static final Pattern STAND_IN =
      Pattern.compile("(com\\.badlogic\\..*\\.)\\w+\\$Pooled(\\w+)");

  /** The pool that creates a line's {@code bytes}, or else the busiest one of their type. */
  static @Nullable ExistingPool find(Allocation allocation, double bytes, Report report) {
    List<Pool> ofType =
        report.objectPools().stream().filter(pool -> handsOut(pool, allocation.type())).toList();
    for (Pool pool : ofType) {
      if (creates(pool, allocation, bytes)) {
        return new ExistingPool(pool, true);
      }
    }
    return ofType.isEmpty() ? null : new ExistingPool(ofType.get(0), false);
  }

  /** Whether it creates objects only because more are needed at once than before. */
  boolean isFilling() {
    return pool.counts().created() <= CREATED_WHILE_FILLING * peakOfAllRuns()
        && pool.distortedBy() == null
        && !mostlyCreates();
  }

  String howToUse() {
    return "Use the pool that already exists, "
        + pool.name()
        + ": acquire here, and release when the game is done with the object."
        + (pool.counts().created() >= MANY_CREATED && mostlyCreates()
            ? " That alone would save little, since it creates most of what it hands out. "
                + howToReuseMore()
            : "");
  }

  String howToFix() {
    return pool.name() + " keeps creating these. " + howToReuseMore();
  }

  String howToPrewarm() {
    // The peak of several pools is their sum, and includes those that the game has dropped.
    boolean several = pool.facts().instances() > 1;
    long peak = several ? pool.suggestedMax() : pool.counts().peakInUse();
    long cap = pool.facts().max();
    return pool.name()
        + " creates these as it fills, and then reuses them. "
        + (several
            ? MADE_SEVERAL + "If they replace one another, keep one for the whole game. "
            : "")
        + "To have it filled before play, "
        + (cap >= 0 && cap < peak ? "raise its cap, and " : "")
        + "prewarm it with "
        + Formats.count(peak, "object")
        + (several ? ", about what one of them needed." : ", the most that were in use at once.");
  }

  private String howToReuseMore() {
    return (isMadeAnew() ? MADE_SEVERAL : "") + HOW_TO_REUSE_MORE;
  }

  /** A library may pool a subclass that stands in for the type, as PooledEntity does for Entity. */
  private static boolean handsOut(Pool pool, String type) {
    Matcher standIn = STAND_IN.matcher(pool.type());
    return pool.type().equals(type)
        || (standIn.matches()
            && type.matches(Pattern.quote(standIn.group(1)) + "\\w*" + standIn.group(2)));
  }

  /** Its class can be in the stack by chance, so it must also have created enough. */
  private static boolean creates(Pool pool, Allocation allocation, double bytes) {
    long created = pool.counts().created();
    return (created >= MANY_CREATED || 2.0 * created * pool.bytesEach() >= bytes)
        && (allocation.category() == Allocation.Category.POOL_MISS
            || allocation.callers().contains(pool.facts().poolClass()));
  }

  private boolean mostlyCreates() {
    return pool.counts().reuseRate() < 0.5;
  }

  /** Whether pools followed one another, so that they kept far more objects than one would have. */
  private boolean isMadeAnew() {
    Counts counts = pool.counts();
    long kept = counts.created() - counts.discarded() - counts.swept();
    return pool.facts().instances() > 1 && kept > CREATED_WHILE_FILLING * peakOfAllRuns();
  }

  private long peakOfAllRuns() {
    return pool.counts().peakInUse() * pool.runs();
  }
}
