package dev.lifeguard.reports.reading;

import dev.lifeguard.reports.model.Counts;
import dev.lifeguard.reports.model.Finding;
import dev.lifeguard.reports.model.FindingRuns;
import dev.lifeguard.reports.model.Place;
import dev.lifeguard.reports.model.PoolCall;
import dev.lifeguard.reports.model.PoolFacts;
import dev.lifeguard.reports.model.Severity;
import dev.lifeguard.reports.model.Site;
import dev.lifeguard.reports.model.SiteUse;
import dev.lifeguard.reports.model.Stack;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Maps the fields of docs/events.md onto the model. */
final class Events {
  private Events() {}

  static PoolFacts facts(EventFields event) {
    return new PoolFacts(
        string(event, "poolClass"),
        string(event, "library"),
        site(event, "madeAt"),
        event.text("madeBy"),
        event.number("instances"),
        event.flag("discardsExact"),
        event.flag("dropsByDesign"),
        event.flag("shapeOnly"),
        event.flag("countedOnly"),
        event.flag("resource"),
        event.number("max"),
        event.number("objectSize"),
        event.text("howToResize"),
        event.flag("capPerKey"));
  }

  static Counts counts(EventFields event) {
    return new Counts(
        event.number("acquires"),
        event.number("releases"),
        event.number("created"),
        event.number("discarded"),
        event.number("swept"),
        event.number("inUse"),
        event.number("peakInUse"),
        event.number("recentPeakInUse"),
        event.number("idle"),
        event.number("lost"),
        event.number("bytesInUse"));
  }

  static SiteUse siteUse(EventFields event) {
    return new SiteUse(
        site(event, "site"),
        event.number("acquires"),
        event.number("releases"),
        event.number("inUse"));
  }

  static List<PoolCall> poolCalls(String text) {
    List<PoolCall> calls = new ArrayList<>();
    for (String line : text.lines().toList()) {
      String[] parts = line.split("\t", -1);
      if (parts.length == 3 && parts[0].matches("\\d{1,9}")) {
        calls.add(new PoolCall(Integer.parseInt(parts[0]), parts[1], parts[2]));
      }
    }
    return List.copyOf(calls);
  }

  static Finding finding(EventFields event) {
    return new Finding(
        string(event, "fingerprint"),
        new Finding.Aliases(
            string(event, "aliases").lines().toList(), string(event, "legacyFingerprint")),
        string(event, "kind"),
        Severity.of(string(event, "severity")),
        string(event, "pool"),
        string(event, "type"),
        event.number("count"),
        FindingRuns.NONE,
        instant(event.nanos("firstSeen")),
        string(event, "summary"),
        string(event, "effect"),
        string(event, "remedy"),
        places(event),
        new Finding.Evidence(
            stack(string(event, "stack")),
            stack(string(event, "acquireStack")),
            event.text("threadName"),
            event.text("otherThreadName"),
            event.text("field"),
            event.text("staleValue"),
            event.text("freshValue"),
            string(event, "heldBy").lines().toList(),
            event.number("bytes"),
            event.flag("inLibrary"),
            event.flag("readOnly")));
  }

  /** A string field, or the empty string if it is null. */
  static String string(EventFields event, String field) {
    return Objects.requireNonNullElse(event.text(field), "");
  }

  static Instant instant(long epochNanos) {
    return Instant.ofEpochSecond(0, epochNanos);
  }

  private static List<Place> places(EventFields event) {
    List<Place> places = new ArrayList<>();
    for (Place.Role role : Place.Role.values()) {
      String label = event.text(role.key() + "Label");
      Site site = site(event, role.key());
      if (label != null || site != null) {
        places.add(new Place(role, Objects.requireNonNullElse(label, "at"), site));
      }
    }
    return List.copyOf(places);
  }

  private static @Nullable Site site(EventFields event, String prefix) {
    String className = event.text(prefix + "Class");
    return className == null
        ? null
        : new Site(
            className,
            string(event, prefix + "Method"),
            event.text(prefix + "File"),
            (int) Math.max(0, event.number(prefix + "Line")));
  }

  private static Stack stack(String text) {
    List<Stack.Frame> frames = new ArrayList<>();
    for (String line : text.split("\n", -1)) {
      boolean game = line.startsWith("> ");
      if (!line.isBlank()) {
        frames.add(new Stack.Frame(line.substring(game ? 2 : 0).strip(), game));
      }
    }
    return new Stack(List.copyOf(frames));
  }
}
