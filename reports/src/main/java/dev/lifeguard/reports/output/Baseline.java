package dev.lifeguard.reports.output;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.jr.ob.JSON;
import dev.lifeguard.reports.model.Finding;
import dev.lifeguard.reports.model.Severity;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The errors and warnings that a team has accepted: those of an earlier JSON report.
 *
 * @param faults severities by fingerprint
 */
public record Baseline(Map<String, Severity> faults) {

  public static final Baseline NONE = new Baseline(Map.of());

  /** Reads a JSON report in any Unicode encoding. The exception's message says what is wrong. */
  public static Baseline read(Path file) throws IOException {
    if (!(parse(file) instanceof Map<?, ?> report)
        || !(report.get("schema") instanceof Number schema)
        || !(report.get("findings") instanceof List<?> findings)) {
      throw new IOException("it is not a JSON report; make one with 'report --format json'");
    }
    if (schema.longValue() > JsonReport.SCHEMA) {
      throw new IOException("it has schema " + schema + ", from a newer Lifeguard");
    }
    Map<String, Severity> faults = new HashMap<>();
    for (int i = 0; i < findings.size(); i++) {
      if (!(findings.get(i) instanceof Map<?, ?> finding)
          || !(finding.get("fingerprint") instanceof String fingerprint)) {
        throw new IOException("finding " + (i + 1) + " has no fingerprint");
      }
      Severity severity = Severity.of(String.valueOf(finding.get("severity")));
      faults.put(fingerprint, severity);
    }
    return new Baseline(Map.copyOf(faults));
  }

  /** A finding that has become worse since the baseline is new. */
  boolean accepts(Finding finding) {
    Severity accepted = faults.get(finding.fingerprint());
    return accepted != null && accepted.compareTo(finding.severity()) <= 0;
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
