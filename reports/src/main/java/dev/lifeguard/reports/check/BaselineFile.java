package dev.lifeguard.reports.check;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.jr.ob.JSON;
import dev.lifeguard.reports.model.FindingKind;
import dev.lifeguard.reports.model.Report;
import dev.lifeguard.reports.model.Severity;
import dev.lifeguard.reports.model.Site;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads the findings of a JSON report. Only their fingerprints are required. */
final class BaselineFile {
  private BaselineFile() {}

  static List<AcceptedFinding> read(Path file) throws IOException {
    if (!(parse(file) instanceof Map<?, ?> report)
        || !(report.get("schema") instanceof Number schema)
        || !(report.get("findings") instanceof List<?> findings)) {
      throw new IOException("it is not a JSON report; make one with 'report --format json'");
    }
    if (schema.longValue() > Report.JSON_SCHEMA) {
      throw new IOException("it has schema " + schema + ", from a newer Lifeguard");
    }
    List<AcceptedFinding> accepted = new ArrayList<>();
    for (int i = 0; i < findings.size(); i++) {
      if (!(findings.get(i) instanceof Map<?, ?> finding)
          || !(finding.get("fingerprint") instanceof String fingerprint)) {
        throw new IOException("finding " + (i + 1) + " has no fingerprint");
      }
      accepted.add(entry(fingerprint, finding, report));
    }
    return accepted;
  }

  private static AcceptedFinding entry(String fingerprint, Map<?, ?> finding, Map<?, ?> report) {
    Set<String> fingerprints = new HashSet<>(Set.of(fingerprint));
    boolean legacy = true;
    if (finding.get("aliases") instanceof List<?> aliases) {
      aliases.forEach(alias -> fingerprints.add(String.valueOf(alias)));
      legacy = false;
    }
    fingerprints.remove("");
    FindingKind kind = FindingKind.of(String.valueOf(finding.get("kind")));
    boolean sized =
        (kind == FindingKind.LEAK || kind == FindingKind.GROWTH) && number(finding, "count") > 0;
    return new AcceptedFinding(
        fingerprints,
        legacy,
        kind,
        Severity.of(String.valueOf(finding.get("severity"))),
        String.valueOf(finding.get("type")),
        site(finding.get("at")),
        sized ? size(finding, report, legacy) : null);
  }

  private static LeakSize size(Map<?, ?> finding, Map<?, ?> report, boolean legacy) {
    long acquires = 0;
    long unreleased = 0;
    for (Map<?, ?> pool : objects(report, "pools")) {
      if (Objects.equals(pool.get("type"), finding.get("type"))) {
        acquires += number(pool, "acquires");
        for (Map<?, ?> use : objects(pool, "sites")) {
          unreleased +=
              Objects.equals(use.get("site"), finding.get("at")) ? number(use, "inUse") : 0;
        }
      }
    }
    // Version 0.1.0 counted only the objects that it could prove lost, often a small part.
    long objects = Math.max(number(finding, "count"), legacy ? unreleased : 0);
    return new LeakSize(objects, acquires, number(finding, "runs"));
  }

  private static @Nullable Site site(@Nullable Object json) {
    return json instanceof Map<?, ?> site
        ? new Site(
            String.valueOf(site.get("class")),
            String.valueOf(site.get("method")),
            site.get("file") instanceof String file ? file : null,
            (int) number(site, "line"))
        : null;
  }

  private static List<Map<?, ?>> objects(Map<?, ?> parent, String key) {
    List<Map<?, ?>> objects = new ArrayList<>();
    if (parent.get(key) instanceof List<?> elements) {
      for (Object element : elements) {
        if (element instanceof Map<?, ?> object) {
          objects.add(object);
        }
      }
    }
    return objects;
  }

  private static long number(Map<?, ?> parent, String key) {
    return parent.get(key) instanceof Number number ? number.longValue() : 0;
  }

  private static Object parse(Path file) throws IOException {
    try (InputStream in = Files.newInputStream(file);
        JsonParser parser = JSON.std.getStreamingFactory().createParser(in)) {
      if (parser.nextToken() == null) {
        throw new IOException("it is empty");
      }
      Object report = JSON.std.anyFrom(parser);
      if (parser.nextToken() != null) {
        throw new IOException("it holds more than one report; was one appended with '>>'?");
      }
      return report;
    } catch (JsonProcessingException invalid) {
      JsonLocation where = invalid.getLocation();
      throw new IOException(
          "it is not valid JSON"
              + (where == null ? "" : " at line " + where.getLineNr())
              + ": "
              + invalid.getOriginalMessage(),
          invalid);
    }
  }
}
