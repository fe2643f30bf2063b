package dev.lifeguard.reports.output;

import dev.lifeguard.agent.text.terminal.ControlCharacters;
import dev.lifeguard.reports.model.Finding;
import dev.lifeguard.reports.model.Place;
import dev.lifeguard.reports.model.Report;
import dev.lifeguard.reports.model.Severity;
import dev.lifeguard.reports.model.Site;
import dev.lifeguard.reports.model.Verdict;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A report as SARIF 2.1.0, which puts findings on the lines of a pull request. */
public final class SarifReport {
  private final Report report;
  private final SourceFolders sources;

  private SarifReport(Report report, SourceFolders sources) {
    this.report = report;
    this.sources = sources;
  }

  /** The SARIF document. The version is Lifeguard's own. */
  public static String of(Report report, SourceFolders sources, String version) throws IOException {
    return new Json()
        .with("$schema", "https://json.schemastore.org/sarif-2.1.0.json")
        .with("version", "2.1.0")
        .with("runs", List.of(new SarifReport(report, sources).run(version).map()))
        .document();
  }

  private Json run(String version) {
    Map<String, Object> rules = new LinkedHashMap<>();
    List<Object> results = new ArrayList<>();
    for (Finding finding : report.findings()) {
      rules.putIfAbsent(finding.kindId(), rule(finding).map());
      results.add(result(finding).map());
    }
    Json driver =
        new Json()
            .with("name", "Lifeguard")
            .with("version", version)
            .with("rules", List.copyOf(rules.values()));
    return new Json()
        .with("tool", new Json().with("driver", driver))
        .with("invocations", List.of(invocation().map()))
        .with("results", results);
  }

  private Json invocation() {
    Verdict verdict = report.verdict();
    boolean watched = verdict.outcome() != Verdict.Outcome.NOTHING_WATCHED;
    List<Object> notifications = new ArrayList<>();
    if (!watched) {
      notifications.add(notification("error", verdict.headline() + " " + verdict.detail()));
    }
    report.caveats().forEach(caveat -> notifications.add(notification("note", caveat)));
    return new Json()
        .with("executionSuccessful", watched && !report.partial() && !report.mayHideFault())
        .with("toolExecutionNotifications", notifications);
  }

  private static Object notification(String level, String text) {
    return new Json().with("level", level).with("message", message(text)).map();
  }

  private static Json rule(Finding example) {
    String meaning = example.kind().description();
    return new Json()
        .with("id", example.kindId())
        .with("shortDescription", message(meaning))
        .with("fullDescription", message(meaning + "."))
        .with("help", message(meaning + ". Each result says what to change."))
        .with("defaultConfiguration", new Json().with("level", level(example.severity())));
  }

  private Json result(Finding finding) {
    List<String> lines = new ArrayList<>();
    lines.add(finding.summary() + " (" + finding.howOften() + ").");
    List<Object> located = new ArrayList<>();
    for (Place place : finding.places()) {
      lines.add(place.label() + " " + place.where());
      Site site = place.site();
      if (site != null) {
        Json location = location(path(site), site.line());
        located.add(
            location.with("id", located.size()).with("message", message(place.label())).map());
      }
    }
    lines.addAll(finding.evidence().memoryLines());
    lines.add(finding.effect());
    lines.add(finding.remedy());
    if (located.isEmpty()) {
      // Code scanning refuses a result without a file, so the pooled class stands in.
      located.add(location(path(new Site(finding.type(), "", null, 0)), 0).map());
    }
    return new Json()
        .with("ruleId", finding.kindId())
        .with("level", level(finding.severity()))
        .with("message", message(lines.toArray(String[]::new)))
        .with("locations", located.subList(0, 1))
        .with("relatedLocations", located.subList(1, located.size()))
        .with("partialFingerprints", new Json().with("lifeguard/v1", finding.fingerprint()))
        .with("occurrenceCount", Math.max(1, Math.min(finding.count(), Integer.MAX_VALUE)));
  }

  private String path(Site site) {
    String topClass = site.className().split("\\$", -1)[0];
    String guess = topClass.replace('.', '/') + ".java";
    String path =
        sources.repositoryPath(site).orElse(Objects.requireNonNullElse(site.sourcePath(), guess));
    // A class file can name any source file, but the URI must stay below the root.
    return Stream.of(path.split("[/\\\\]"))
        .filter(name -> !name.matches("\\.{0,2}"))
        .collect(Collectors.joining("/"));
  }

  private static Json location(String path, int line) {
    String uri =
        URLEncoder.encode(path, StandardCharsets.UTF_8).replace("+", "%20").replace("%2F", "/");
    return new Json()
        .with(
            "physicalLocation",
            new Json()
                .with(
                    "artifactLocation", new Json().with("uri", uri).with("uriBaseId", "%SRCROOT%"))
                .with("region", new Json().with("startLine", Math.max(1, line))));
  }

  /**
   * In SARIF, braces make placeholders and {@code [text](target)} makes a link. Brackets can be
   * escaped only inside a link, so a space breaks that pattern.
   */
  private static Json message(String... lines) {
    List<String> escaped = new ArrayList<>();
    for (String line : lines) {
      escaped.add(
          ControlCharacters.escape(line)
              .replace("](", "] (")
              .replace("{", "{{")
              .replace("}", "}}"));
    }
    return new Json().with("text", String.join("\n", escaped));
  }

  private static String level(Severity severity) {
    return severity == Severity.INFO ? "note" : severity.id();
  }
}
