package dev.lifeguard.agent.judge.strict;

import dev.lifeguard.agent.catalog.Site;
import dev.lifeguard.agent.ledger.strict.ProbeSite;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One access to an idle object.
 *
 * @param at the game's line that it belongs to, or null if that is unknown
 * @param cause the call that led to it, or else the same as {@code probe}
 * @param path the field, or null for a call
 */
record IdleUse(
    @Nullable Site at,
    ProbeSite cause,
    ProbeSite probe,
    @Nullable String path,
    Circumstance circumstance) {
  enum Circumstance {
    ORDINARY,
    /** The object has released itself, and reads what the reset left alone. */
    HARMLESS,
    /** The pool resets an object that it has already handed to another thread. */
    RESET_AFTER_REUSE
  }

  boolean writes() {
    return probe.writes() || probe.startsUpdate;
  }

  /** Whether a library came across the object by itself, and not because the game passed it. */
  boolean metByLibrary() {
    return cause.method.library || cause.use == ProbeSite.Use.ENTRY;
  }

  /** As {@link #groupKeys}, for the field that held the stale reference; null if none is known. */
  @Nullable String holderKey(String type, int releasedAt) {
    ProbeSite.Holder holder = cause.holder;
    // Every reference to an object reaches its part through the same field.
    return holder == null || (path != null && path.startsWith(holder.name() + '.'))
        ? null
        : releaseKey(type, releasedAt)
            + " and held in "
            + holder.declaringClass()
            + '.'
            + holder.name();
  }

  /**
   * Uses that share one of these keys have one cause.
   *
   * @param type the pooled type
   * @param releasedAt the id of the site that released the object
   * @param confirmed false if the pool may be none, so that its finding may never be reported
   */
  List<String> groupKeys(String type, int releasedAt, boolean confirmed) {
    String method = at == null ? "" : at.className() + '.' + at.method();
    String line = method + ':' + (at == null ? 0 : at.line());
    String release = releaseKey(type, releasedAt);
    List<String> keys = new ArrayList<>();
    keys.add(line + " on " + type);
    if (confirmed) {
      keys.add(line + " through " + probe.method.className + '.' + probe.name);
    }
    keys.add(release + " in " + method);
    if (metByLibrary()) {
      keys.add(release + " while a library held it");
    } else if (cause.depthFromThis == 0 && !cause.method.accessor) {
      keys.add(release + " and used by its own methods");
    }
    return keys;
  }

  private static String releaseKey(String type, int releasedAt) {
    return type + " released at " + releasedAt;
  }
}
