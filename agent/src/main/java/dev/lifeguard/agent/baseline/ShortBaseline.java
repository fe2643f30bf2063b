package dev.lifeguard.agent.baseline;

import dev.lifeguard.agent.yaml.YamlFileException;
import dev.lifeguard.agent.yaml.YamlValue;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.api.Dump;
import org.snakeyaml.engine.v2.api.DumpSettings;
import org.snakeyaml.engine.v2.common.FlowStyle;

/** Reads and writes the baseline format for people: YAML, with one entry for each finding. */
public final class ShortBaseline {
  /** The kinds that an entry without fingerprints may name. */
  public static final List<String> KINDS =
      List.of(
          "leak",
          "double-release",
          "double-acquire",
          "wrong-pool",
          "cross-thread",
          "use-after-release",
          "stale-state",
          "growth",
          "idle-retention",
          "undersized",
          "oversized");

  static final String KEY = "accepted";

  private static final List<String> ENTRY_KEYS =
      List.of("kind", "at", "type", "reason", "severity", "size", "fingerprints");
  private static final Pattern SIZE = Pattern.compile("(?i)(\\d{1,18}) +of +(\\d{1,18})");
  private static final Pattern HASH = Pattern.compile("\\p{XDigit}+");

  private ShortBaseline() {}

  /** The text of a file with these entries. */
  public static String write(List<BaselineEntry> entries) {
    Dump yaml =
        new Dump(
            DumpSettings.builder()
                .setDefaultFlowStyle(FlowStyle.BLOCK)
                .setSplitLines(false)
                .build());
    List<String> blocks = new ArrayList<>();
    for (BaselineEntry entry : entries) {
      blocks.add(yaml.dumpToString(List.of(keysOf(entry))).indent(2));
    }
    return "# Lifeguard's baseline. Give each finding a reason, and delete its entry once it is fixed.\n"
        + KEY
        + ":\n"
        + String.join("\n", blocks);
  }

  static List<BaselineEntry> read(YamlValue root) throws YamlFileException {
    if (root.get("runs") != null) {
      throw root.mistake("it is not a baseline; make one with 'report --format baseline'");
    }
    YamlValue list = required(root, root.entries(List.of(KEY)), KEY);
    List<BaselineEntry> entries = new ArrayList<>();
    for (YamlValue entry : list.isBlank() ? List.<YamlValue>of() : list.items()) {
      entries.add(entry(entry));
    }
    return entries;
  }

  private static Map<String, String> keysOf(BaselineEntry entry) {
    Map<String, String> keys = new LinkedHashMap<>();
    keys.put("kind", entry.kind());
    if (entry.at() != null) {
      keys.put("at", entry.at().toString());
    }
    keys.put("type", entry.type());
    keys.put("reason", entry.reason());
    if (!entry.severity().equals("error")) {
      keys.put("severity", entry.severity());
    }
    LeakSize size = entry.size();
    if (size != null) {
      long runs = Math.max(1, size.runs());
      keys.put("size", Math.max(1, size.objects() / runs) + " of " + size.acquires() / runs);
    }
    keys.put("fingerprints", String.join(" ", entry.fingerprints()));
    return keys;
  }

  private static BaselineEntry entry(YamlValue entry) throws YamlFileException {
    Map<String, YamlValue> keys = entry.entries(ENTRY_KEYS);
    keys.values().removeIf(YamlValue::isBlank);
    List<String> fingerprints = fingerprints(keys.get("fingerprints"));
    YamlValue kind = required(entry, keys, "kind");
    YamlValue severity = keys.get("severity");
    YamlValue size = keys.get("size");
    // Fingerprints alone identify a finding, also of a kind or in a method that we cannot name.
    return new BaselineEntry(
        fingerprints,
        false,
        fingerprints.isEmpty() ? kind.oneOf(KINDS, "kind") : kind.text().toLowerCase(Locale.ROOT),
        severity == null ? "error" : severity.oneOf(BaselineEntry.SEVERITIES, "severity"),
        text(keys.get("type")),
        fingerprints.isEmpty()
            ? method(required(entry, keys, "at"))
            : CodeLocation.parse(text(keys.get("at"))),
        size == null ? null : size(size),
        text(keys.get("reason")));
  }

  private static List<String> fingerprints(@Nullable YamlValue value) throws YamlFileException {
    List<String> fingerprints = new ArrayList<>();
    for (YamlValue item : value == null ? List.<YamlValue>of() : value.items()) {
      List<String> words = List.of(item.text().toLowerCase(Locale.ROOT).split("[\\s,]+", -1));
      // A sizing finding's fingerprint is no hash but names, which may have spaces.
      boolean hashes = words.stream().allMatch(HASH.asMatchPredicate());
      fingerprints.addAll(hashes ? words : List.of(item.text()));
    }
    return fingerprints;
  }

  private static CodeLocation method(YamlValue at) throws YamlFileException {
    CodeLocation method = CodeLocation.parse(at.text());
    if (method == null) {
      throw at.mistake("'at' must be a class and a method, such as Gun.fire, not " + at.found());
    }
    return method;
  }

  private static LeakSize size(YamlValue value) throws YamlFileException {
    Matcher size = SIZE.matcher(value.text().replace(",", ""));
    if (!size.matches()) {
      throw value.mistake(
          "'size' must be lost objects and acquires, such as '20 of 5000', not " + value.found());
    }
    return new LeakSize(Long.parseLong(size.group(1)), Long.parseLong(size.group(2)), 1);
  }

  private static YamlValue required(YamlValue parent, Map<String, YamlValue> keys, String key)
      throws YamlFileException {
    YamlValue value = keys.get(key);
    if (value == null) {
      throw parent.mistake("'" + key + "' is missing");
    }
    return value;
  }

  private static String text(@Nullable YamlValue value) throws YamlFileException {
    return value == null ? "" : value.text();
  }
}
