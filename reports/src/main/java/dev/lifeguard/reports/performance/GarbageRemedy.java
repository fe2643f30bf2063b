package dev.lifeguard.reports.performance;

import dev.lifeguard.reports.model.Allocation;
import dev.lifeguard.reports.model.Formats;
import dev.lifeguard.reports.model.FrameStats;
import dev.lifeguard.reports.model.Garbage;
import dev.lifeguard.reports.model.GarbageSite;
import dev.lifeguard.reports.model.Pool;
import dev.lifeguard.reports.model.Report;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What to do about one line that makes garbage.
 *
 * @param what such as {@code Node} or {@code String, from String.format}
 * @param amount the line's garbage, such as {@code 240.0 kB a frame}
 * @param text sentences on what to change
 */
public record GarbageRemedy(
    GarbageSite line, Action action, String what, String amount, String text) {

  /** A report for people shows this many lines. */
  public static final int TOP_LINES = 5;

  /**
   * A healthy pool's few creations do not make a top line, though its class may be in the stack.
   */
  private static final int MANY_CREATED = 100;

  private static final int MANY_INSTANCES = 10;

  /** Its groups are the package, and how the name of the superclass ends. */
  private static final Pattern STAND_IN =
      Pattern.compile("(com\\.badlogic\\..*\\.)\\w+\\$Pooled(\\w+)");

  private static final Pattern WITHOUT_INDEX =
      Pattern.compile(".*(Map|Set|Queue|Deque|LinkedList|Hashtable).*");

  /** Five seconds at 60 Hz. What is created less often is a screen or a level, not a bullet. */
  private static final int FRAMES_BETWEEN_RARE_OBJECTS = 300;

  /** The kinds of remedy. */
  public enum Action {
    POOL,
    USE_POOL,
    FIX_POOL,
    KEEP_BUILDER,
    KEEP_BUFFER,
    KEEP_COLLECTION,
    KEEP_LAMBDA,
    USE_PRIMITIVES,
    LOOP_BY_INDEX,
    AVOID_EXCEPTION,
    KEEP_RESULT;

    /** Its name in JSON. */
    public String key() {
      return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
  }

  /** A remedy for each ranked line, largest first. */
  public static List<GarbageRemedy> of(Report report) {
    Garbage garbage = report.performance().garbage();
    List<GarbageRemedy> all = new ArrayList<>();
    if (garbage != null) {
      for (GarbageSite line : garbage.sites()) {
        all.add(of(line, garbage, report));
      }
    }
    return all;
  }

  /** The first {@link #TOP_LINES} of {@link #of}. */
  public static List<GarbageRemedy> top(Report report) {
    return of(report).stream().limit(TOP_LINES).toList();
  }

  /** Such as {@code 92%}. Samples support no more digits. */
  public String percent() {
    return Math.round(line.share() * 100) + "%";
  }

  private static GarbageRemedy of(GarbageSite line, Garbage garbage, Report report) {
    Allocation allocation = line.allocation();
    Pool pool = poolFor(allocation, report.objectPools());
    Action action = actionFor(allocation, pool);
    if (action == Action.POOL
        && (isResource(allocation.type(), report) || isRareOwner(allocation.type(), report))) {
      action = Action.KEEP_RESULT;
    }
    String type = Formats.sourceName(allocation.type());
    Long perFrame = garbage.bytesPerFrame();
    String amount =
        perFrame != null
            ? Formats.bytes(Math.round(perFrame * line.share())) + " a frame"
            : Formats.bytes(Math.round(garbage.bytesPerSecond() * line.share())) + " a second";
    String what = allocation.type().contains("$$Lambda") ? "a lambda" : type;
    return new GarbageRemedy(
        line,
        action,
        allocation.via() == null ? what : what + ", from " + allocation.via(),
        amount,
        remedy(action, type, allocation.via(), pool));
  }

  /** A texture or an atlas is loaded with its content, so no other user could reuse it. */
  private static boolean isResource(String type, Report report) {
    return report.resources().stream().anyMatch(resource -> resource.type().equals(type));
  }

  /** Whether the class is rarely created, and its constructor creates a disposable. */
  private static boolean isRareOwner(String type, Report report) {
    FrameStats frames = report.performance().frames();
    return frames != null
        && report.resources().stream()
            .flatMap(resource -> resource.sites().stream())
            .anyMatch(
                use ->
                    use.site() != null
                        && use.site().className().equals(type)
                        && use.site().method().equals("<init>")
                        && use.acquires() > 0
                        && use.acquires() * FRAMES_BETWEEN_RARE_OBJECTS <= frames.count());
  }

  /** The pool that is creating the objects, or else the busiest one of their type. */
  private static @Nullable Pool poolFor(Allocation allocation, List<Pool> pools) {
    List<Pool> ofType = pools.stream().filter(pool -> handsOut(pool, allocation.type())).toList();
    return ofType.stream()
        .filter(pool -> isCreatedBy(pool, allocation))
        .findFirst()
        .orElse(ofType.isEmpty() ? null : ofType.get(0));
  }

  /** A library may pool a subclass that stands in for the type, as PooledEntity does for Entity. */
  private static boolean handsOut(Pool pool, String type) {
    Matcher standIn = STAND_IN.matcher(pool.type());
    return pool.type().equals(type)
        || (standIn.matches()
            && type.matches(Pattern.quote(standIn.group(1)) + "\\w*" + standIn.group(2)));
  }

  private static boolean isCreatedBy(Pool pool, Allocation allocation) {
    return pool.counts().created() >= MANY_CREATED
        && (allocation.category() == Allocation.Category.POOL_MISS
            || allocation.callers().contains(pool.facts().poolClass()));
  }

  private static boolean mostlyCreates(Pool pool) {
    return pool.counts().created() >= MANY_CREATED && pool.counts().reuseRate() < 0.5;
  }

  private static String howToReuseMore(@Nullable Pool pool) {
    boolean madeAnew = pool != null && pool.facts().instances() >= MANY_INSTANCES;
    return (madeAnew ? "The game made many such pools, and each started empty. " : "")
        + "Keep one pool for the whole game, release every object that is acquired, and let the"
        + " pool hold as many as are in use at its peak.";
  }

  private static Action actionFor(Allocation allocation, @Nullable Pool pool) {
    Action withoutPool =
        switch (allocation.category()) {
          case OBJECT -> Action.POOL;
          case POOL_MISS -> Action.FIX_POOL;
          case STRING -> Action.KEEP_BUILDER;
          case BOX -> Action.USE_PRIMITIVES;
          case ITERATOR -> Action.LOOP_BY_INDEX;
          case LAMBDA -> Action.KEEP_LAMBDA;
          case ARRAY -> Action.KEEP_BUFFER;
          case COLLECTION -> Action.KEEP_COLLECTION;
          case EXCEPTION -> Action.AVOID_EXCEPTION;
          case OTHER -> Action.KEEP_RESULT;
        };
    if (pool != null && isCreatedBy(pool, allocation)) {
      return Action.FIX_POOL;
    }
    return pool != null && withoutPool == Action.POOL ? Action.USE_POOL : withoutPool;
  }

  private static String remedy(
      Action action, String type, @Nullable String via, @Nullable Pool pool) {
    String name = pool == null ? "The pool" : pool.name();
    return switch (action) {
      case POOL ->
          "Pool "
              + type
              + ": acquire one here, and release it when the game is done with it. If only one is"
              + " needed at a time, keep it in a field.";
      case USE_POOL ->
          "Use the pool that already exists, "
              + name
              + ": acquire here, and release when the game is done with the object."
              + (pool != null && mostlyCreates(pool)
                  ? " That alone would save little, since it creates most of what it hands out. "
                      + howToReuseMore(pool)
                  : "");
      case FIX_POOL -> name + " keeps creating these. " + howToReuseMore(pool);
      case KEEP_BUILDER ->
          "Keep one StringBuilder in a field and refill it, or build the string only when its"
              + " values change.";
      case KEEP_BUFFER -> "Keep one buffer in a field and refill it; replace it only to grow it.";
      case KEEP_COLLECTION ->
          "Keep one collection in a field, large enough not to grow, and clear it for each use."
              + " A HashMap or LinkedList allocates for each entry, so choose one backed by arrays.";
      case KEEP_LAMBDA ->
          "Create this lambda or anonymous object once, and pass what it captures in fields.";
      case USE_PRIMITIVES ->
          "Avoid boxing: use primitive variables, arrays, or a collection of primitives.";
      case LOOP_BY_INDEX ->
          WITHOUT_INDEX.matcher(type).matches()
              ? "This collection has no index, or a slow one. Keep its elements in an ArrayList,"
                  + " and loop over that by index."
              : "Loop by index, in place of an iterator or a stream.";
      case AVOID_EXCEPTION ->
          "Each exception allocates a stack trace. Test for its cause first, so that none is thrown.";
      case KEEP_RESULT ->
          via == null
              ? "Create this "
                  + type
                  + " once and keep it, or create it only when its values change."
              : via + " allocates this. Call it less often, as by keeping any result.";
    };
  }
}
