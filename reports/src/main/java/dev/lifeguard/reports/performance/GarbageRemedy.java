package dev.lifeguard.reports.performance;

import dev.lifeguard.reports.model.Allocation;
import dev.lifeguard.reports.model.Formats;
import dev.lifeguard.reports.model.FrameStats;
import dev.lifeguard.reports.model.Garbage;
import dev.lifeguard.reports.model.GarbageSite;
import dev.lifeguard.reports.model.Report;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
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

  private static final String LIBGDX_PARTICLE =
      "com.badlogic.gdx.graphics.g2d.ParticleEmitter$Particle";

  private static final String ONE_OFF =
      "This line was sampled at one moment only, as when a level loads. Change it only if the game"
          + " stutters there, or comes back to it often. ";

  private static final Pattern WITHOUT_INDEX =
      Pattern.compile(".*(Map|Set|Queue|Deque|LinkedList|Hashtable).*");

  /** Five seconds at 60 Hz. What is created less often is a screen or a level, not a bullet. */
  private static final int FRAMES_BETWEEN_RARE_OBJECTS = 300;

  /** The kinds of remedy. */
  public enum Action {
    POOL,
    USE_POOL,
    FIX_POOL,
    PREWARM_POOL,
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
    double bytes = garbage.bytes() * line.share();
    ExistingPool pool = ExistingPool.find(allocation, bytes, report);
    Action action = actionFor(allocation, pool);
    if (action == Action.POOL
        && (isResource(allocation.type(), report) || isRareOwner(allocation.type(), report))) {
      action = Action.KEEP_RESULT;
    }
    String type = Formats.sourceName(allocation.type());
    String what = allocation.type().contains("$$Lambda") ? "a lambda" : type;
    return new GarbageRemedy(
        line,
        action,
        allocation.via() == null ? what : what + ", from " + allocation.via(),
        amount(line, garbage),
        (line.oneOff() ? ONE_OFF : "") + remedy(action, allocation, pool));
  }

  private static String amount(GarbageSite line, Garbage garbage) {
    Long perFrame = garbage.bytesPerFrame();
    if (line.oneOff()) {
      return Formats.bytes(Math.round(garbage.bytes() * line.share())) + " in all";
    }
    // A simulation's frames can be so many that a line makes less than a byte in each.
    return perFrame != null && perFrame * line.share() >= 1
        ? Formats.bytes(Math.round(perFrame * line.share())) + " a frame"
        : Formats.bytes(Math.round(garbage.bytesPerSecond() * line.share())) + " a second";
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

  private static Action actionFor(Allocation allocation, @Nullable ExistingPool pool) {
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
    if (pool != null && (pool.createsThem() || withoutPool == Action.FIX_POOL)) {
      return pool.isFilling() ? Action.PREWARM_POOL : Action.FIX_POOL;
    } else if (allocation.type().equals(LIBGDX_PARTICLE) && allocation.via() != null) {
      return Action.USE_POOL;
    }
    return pool != null && withoutPool == Action.POOL ? Action.USE_POOL : withoutPool;
  }

  private static String remedy(Action action, Allocation allocation, @Nullable ExistingPool pool) {
    String type = Formats.sourceName(allocation.type());
    String via = allocation.via();
    return switch (action) {
      case POOL ->
          "Pool "
              + type
              + ": acquire one here, and release it when the game is done with it. If only one is"
              + " needed at a time, keep it in a field. Either way, the class must be mutable.";
      case USE_POOL ->
          pool != null
              ? pool.howToUse()
              : "A ParticleEffect creates its particles as it first plays, and then reuses them."
                  + " With a ParticleEffectPool that is kept for the whole game, this ends once the"
                  + " pool is full. Take the effects from one, unless the game already does.";
      case FIX_POOL ->
          pool != null
              ? pool.howToFix()
              : "The pool keeps creating these. " + ExistingPool.HOW_TO_REUSE_MORE;
      case PREWARM_POOL -> Objects.requireNonNull(pool).howToPrewarm();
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
                  + " once and keep it, or create it only when its values change. If it has state, reset that before each use."
              : via
                  + " allocates this for its own work, which the game cannot change. Fewer calls"
                  + " make less: if the game allows it, keep a result or skip a repeated call.";
    };
  }
}
