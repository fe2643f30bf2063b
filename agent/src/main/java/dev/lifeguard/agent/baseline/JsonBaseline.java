package dev.lifeguard.agent.baseline;

import dev.lifeguard.agent.yaml.YamlFileException;
import dev.lifeguard.agent.yaml.YamlValue;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads the findings of a JSON report. Only their fingerprints are required. */
public final class JsonBaseline {
  /** The version of the JSON report. */
  public static final int SCHEMA = 1;

  private JsonBaseline() {}

  static List<BaselineEntry> read(YamlValue report) throws YamlFileException {
    if (number(report, "schema") > SCHEMA) {
      throw report.mistake("it has schema " + text(report, "schema") + ", from a newer Lifeguard");
    } else if (report.get("findings") == null) {
      throw report.mistake("it is not a JSON report; make one with 'report --format json'");
    }
    List<YamlValue> findings = new ArrayList<>(list(report, "findings"));
    // A report that was itself made with a baseline lists that baseline's findings apart.
    findings.addAll(list(report, "accepted"));
    List<BaselineEntry> entries = new ArrayList<>();
    for (YamlValue finding : findings) {
      if (text(finding, "fingerprint").isEmpty()) {
        throw finding.mistake("finding " + (entries.size() + 1) + " has no fingerprint");
      }
      entries.add(entry(finding, report));
    }
    return entries;
  }

  private static BaselineEntry entry(YamlValue finding, YamlValue report) throws YamlFileException {
    List<String> fingerprints = new ArrayList<>(List.of(text(finding, "fingerprint")));
    for (YamlValue alias : list(finding, "aliases")) {
      fingerprints.add(alias.text());
    }
    boolean legacy = finding.get("aliases") == null;
    String kind = text(finding, "kind");
    boolean sized = BaselineEntry.hasSize(kind) && number(finding, "count") > 0;
    return new BaselineEntry(
        fingerprints,
        legacy,
        kind,
        text(finding, "severity"),
        text(finding, "type"),
        location(finding.get("at")),
        sized ? size(finding, report, legacy) : null,
        text(finding, "reason"));
  }

  private static LeakSize size(YamlValue finding, YamlValue report, boolean legacy)
      throws YamlFileException {
    CodeLocation at = location(finding.get("at"));
    long acquires = 0;
    long unreleased = 0;
    for (YamlValue pool : list(report, "pools")) {
      if (text(pool, "type").equals(text(finding, "type"))) {
        acquires += number(pool, "acquires");
        for (YamlValue use : list(pool, "sites")) {
          unreleased += Objects.equals(location(use.get("site")), at) ? number(use, "inUse") : 0;
        }
      }
    }
    // Version 0.1.0 counted only the objects that it could prove lost, often a small part.
    long objects = Math.max(number(finding, "count"), legacy ? unreleased : 0);
    return new LeakSize(objects, acquires, number(finding, "runs"));
  }

  private static @Nullable CodeLocation location(@Nullable YamlValue site)
      throws YamlFileException {
    return site == null
        ? null
        : new CodeLocation(text(site, "class"), text(site, "method"), (int) number(site, "line"));
  }

  private static List<YamlValue> list(YamlValue parent, String key) {
    YamlValue value = parent.get(key);
    return value == null ? List.of() : value.items();
  }

  private static String text(YamlValue parent, String key) throws YamlFileException {
    YamlValue value = parent.get(key);
    return value == null || value.isBlank() ? "" : value.text();
  }

  private static long number(YamlValue parent, String key) throws YamlFileException {
    YamlValue value = parent.get(key);
    if (value == null) {
      return 0;
    }
    try {
      return (long) Double.parseDouble(value.text());
    } catch (NumberFormatException e) {
      throw value.mistake("'" + key + "' must be a number, not " + value.found());
    }
  }
}
