package dev.lifeguard.agent.judge.strict;

import dev.lifeguard.agent.catalog.Site;
import dev.lifeguard.agent.judge.Finding;
import dev.lifeguard.agent.judge.Finding.Line;
import dev.lifeguard.agent.judge.Finding.Severity;
import dev.lifeguard.agent.ledger.strict.ProbeSite;
import dev.lifeguard.agent.ledger.strict.ProbeSite.Use;
import dev.lifeguard.agent.ledger.strict.ValueLabel;
import dev.lifeguard.agent.text.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Writes the text of the strict level's findings. */
final class StrictMessages {
  private static final int MAX_LISTED = 12;

  private StrictMessages() {}

  /** Sets the text and the severity from all the uses that the group has so far. */
  static void describeUses(Finding finding, IdleUseGroup group) {
    String noun = finding.pool.noun();
    IdleUse first = group.first;
    boolean call = first.cause().use == Use.PASS || first.path() == null;
    String field = call || group.writtenField == null ? group.field : group.writtenField;
    finding.field = field == null ? null : Text.plain(field);
    finding.at = new Line("used at", first.at());
    finding.severity = group.harmless ? Severity.WARNING : Severity.ERROR;
    finding.readOnly = group.onlyReads();
    if (first.circumstance() == IdleUse.Circumstance.RESET_AFTER_REUSE) {
      finding.summary =
          finding.pool.name()
              + " wrote to "
              + Text.one(noun)
              + " that it had already handed to another thread";
      finding.effect = "The reset wipes out what the new owner has written." + otherUses(group);
      finding.remedy = "Reset the object first, and only then add it to the idle objects.";
      return;
    }
    finding.summary = summary(group, call, finding.field, noun, finding.pool.name());
    finding.effect =
        (group.harmless
                ? "It released itself, and then only read what the reset leaves alone. That is safe"
                    + " only while nothing acquires it in between."
                : "The pool may have reset it, and may hand it out at any moment: this code then"
                    + " works on another owner's "
                    + noun
                    + '.')
            + otherUses(group);
    if (group.harmless) {
      finding.remedy = "Make the release the last thing that the object does.";
    } else if (first.probe().method.library && finding.pool.neverReturned) {
      finding.remedy =
          "The library releases these by itself when it is done with them. Get a new one for"
              + " each use, or make yours with new, so that no pool takes it.";
    } else if (first.metByLibrary()) {
      finding.remedy =
          "A library still held it when it was released. Remove it from there before the release.";
    } else {
      finding.remedy =
          "Drop every reference to it when it is released, or release it after its last use.";
    }
  }

  private static String summary(
      IdleUseGroup group, boolean call, @Nullable String field, String noun, String pool) {
    String idle = " after its release to " + pool;
    if (!call) {
      return field
          + " of "
          + Text.one(noun)
          + (group.writtenField == null ? " was read" : " was written")
          + idle;
    }
    ProbeSite cause = group.first.cause();
    String method = Text.plain(cause.name) + "()";
    return (cause.use == Use.PASS
            ? Text.one(noun) + " was passed to " + method
            : method + " was called on " + Text.one(noun))
        + idle
        + (group.writtenField == null
            ? ""
            : ", and " + Text.plain(group.writtenField) + " was written");
  }

  /** The sentences that list the group's other lines and types; empty if there are none. */
  static String otherUses(IdleUseGroup group) {
    List<String> written = new ArrayList<>();
    List<String> read = new ArrayList<>();
    group.otherLines.forEach((line, wrote) -> (wrote ? written : read).add(line.place()));
    List<String> nouns = new ArrayList<>(group.nouns);
    IdleUse harmful = group.firstHarmful;
    Site site = harmful == null || harmful.equals(group.first) ? null : harmful.at();
    String reason =
        harmful == null || site == null
            ? ""
            : " It is an error because of the use of "
                + Text.plain(Objects.requireNonNullElse(harmful.path(), harmful.cause().name))
                + " at "
                + site.place()
                + '.';
    return reason
        + listing(" Also written at ", written)
        + listing(" Also used at ", read)
        + listing(" The same happens to ", nouns.subList(1, nouns.size()));
  }

  static void describeStale(
      Finding finding, String path, @Nullable Object stale, @Nullable Object fresh) {
    finding.field = Text.plain(path);
    finding.staleValue = show(stale);
    String shown = show(fresh);
    // Two objects of one class are shown alike, which would read as no difference at all.
    finding.freshValue =
        shown.equals(finding.staleValue) ? shown.replaceFirst("^an? ", "another ") : shown;
    finding.summary =
        finding.pool.noun()
            + '.'
            + finding.field
            + " still held "
            + finding.staleValue
            + " from its last user in "
            + finding.pool.name()
            + ", where a fresh one has "
            + finding.freshValue;
    finding.effect = staleEffect(finding);
    finding.remedy = "Reset " + finding.field + " on release, or set it after each acquire.";
  }

  /** Lists the stale fields after the first, which the summary names. */
  static void listStale(Finding finding, Set<String> fields) {
    List<String> all = new ArrayList<>(fields);
    finding.effect =
        staleEffect(finding) + Text.plain(listing(" Also stale: ", all.subList(1, all.size())));
  }

  /** A primitive value, a {@link ValueLabel} or null, as a finding shows it. */
  static String show(@Nullable Object value) {
    if (!(value instanceof ValueLabel label)) {
      return Text.plain(String.valueOf(value));
    }
    String type = Text.plain(Text.simpleName(label.type()));
    String constant = label.constant();
    if (label.length() >= 0) {
      String noun = label.type().equals(String.class.getName()) ? "string" : type;
      return Text.one(noun) + " of " + Text.count(label.length(), "character");
    } else if (constant == null) {
      return Text.one(type);
    }
    return Text.plain(label.box() ? constant : type + '.' + constant);
  }

  private static String staleEffect(Finding finding) {
    return "What this line reads from a reused "
        + finding.pool.noun()
        + " depends on who had it before. That matters unless the result is overwritten or ignored.";
  }

  private static String listing(String start, List<String> items) {
    if (items.isEmpty()) {
      return "";
    }
    int more = items.size() - MAX_LISTED;
    return start
        + String.join(", ", more > 0 ? items.subList(0, MAX_LISTED) : items)
        + (more > 0 ? " and " + more + " more." : ".");
  }
}
