package dev.lifeguard.agent.judge.strict;

import dev.lifeguard.agent.catalog.Site;
import dev.lifeguard.agent.judge.Finding;
import dev.lifeguard.agent.judge.Finding.Line;
import dev.lifeguard.agent.ledger.strict.FieldReader;
import dev.lifeguard.agent.ledger.strict.ProbeSite;
import dev.lifeguard.agent.text.Text;
import org.jspecify.annotations.Nullable;

/** The words of the strict level's findings. */
final class StrictMessages {
  private static final int MAX_TEXT = 60;

  private StrictMessages() {}

  /** {@code cause} is the game's call that led to {@code access}, or that access itself. */
  static void use(
      Finding finding,
      @Nullable Site at,
      ProbeSite cause,
      ProbeSite probe,
      @Nullable String path,
      boolean overtaken) {
    String noun = finding.pool.noun();
    finding.field = path == null ? null : Text.plain(path);
    finding.at = new Line("used at", at);
    if (overtaken) {
      finding.summary =
          finding.pool.name
              + " wrote to "
              + Text.one(noun)
              + " that it had already handed to another thread";
      finding.effect = "The reset wipes out what the new owner has written.";
      finding.remedy = "Reset the object first, and only then add it to the idle objects.";
      return;
    }
    finding.summary =
        cause.use == ProbeSite.Use.PASS
            ? Text.one(noun)
                + " was passed to "
                + Text.plain(cause.name)
                + "()"
                + whileIdle(finding)
            : path == null
                ? Text.plain(cause.name) + "() was called on " + Text.one(noun) + whileIdle(finding)
                : touched(finding, probe);
    finding.effect =
        "The pool may have reset it, and may hand it out at any moment: this code then works on"
            + " another owner's "
            + noun
            + '.';
    finding.remedy =
        probe.method.library && finding.pool.neverReturned
            ? "The library releases these by itself when it is done with them. Get a new one for"
                + " each use, or make yours with new, so that no pool takes it."
            : "Drop every reference to it when it is released, or release it after its last use.";
  }

  /** Replaces {@code position} by {@code position.x}, or adds the field that a call touched. */
  static void refine(Finding finding, ProbeSite probe, String path) {
    boolean named = finding.field != null;
    finding.field = Text.plain(path);
    finding.summary = named ? touched(finding, probe) : finding.summary;
  }

  static void stale(Finding finding, String path, @Nullable Object stale, @Nullable Object fresh) {
    String noun = finding.pool.noun();
    finding.field = Text.plain(path);
    finding.staleValue = show(stale);
    finding.freshValue = show(fresh);
    finding.summary =
        noun
            + '.'
            + finding.field
            + " still held "
            + finding.staleValue
            + " from its last user in "
            + finding.pool.name
            + ", where a fresh one has "
            + (finding.freshValue.equals(finding.staleValue) ? "another" : finding.freshValue);
    finding.effect =
        "A reused " + noun + " behaves differently from a new one, depending on who had it before.";
    finding.remedy = "Reset " + finding.field + " on release, or set it after each acquire.";
  }

  private static String touched(Finding finding, ProbeSite probe) {
    return finding.field
        + " of "
        + Text.one(finding.pool.noun())
        + (probe.writes() ? " was written" : " was read")
        + whileIdle(finding);
  }

  private static String whileIdle(Finding finding) {
    return " after its release to " + finding.pool.name;
  }

  private static String show(@Nullable Object value) {
    if (value instanceof FieldReader.Named named) {
      String type = Text.simpleName(named.type());
      return Text.plain(named.constant() == null ? Text.one(type) : type + '.' + named.constant());
    }
    String text = String.valueOf(value);
    if (text.codePointCount(0, text.length()) > MAX_TEXT) {
      text = text.substring(0, text.offsetByCodePoints(0, MAX_TEXT)) + "...";
    }
    return Text.plain(value instanceof String ? '"' + text + '"' : text);
  }
}
