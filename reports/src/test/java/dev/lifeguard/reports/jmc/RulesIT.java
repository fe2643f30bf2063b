package dev.lifeguard.reports.jmc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Comparator.comparing;
import static java.util.Comparator.reverseOrder;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.jr.ob.JSON;
import dev.lifeguard.reports.fixtures.Jvm;
import dev.lifeguard.reports.fixtures.RealRecordings;
import java.io.ByteArrayInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.openjdk.jmc.flightrecorder.rules.report.JfrRulesReport;
import org.openjdk.jmc.flightrecorder.rules.report.html.JfrHtmlRulesReport;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;

/** The shipped plug-in in Mission Control's own headless report. */
class RulesIT {
  private static final Path FOLDER = RealRecordings.FAULTY.getParent();

  private record Row(
      String id, String severity, String score, String summary, String why, String solution) {}

  private static Map<String, Row> rows;

  @BeforeAll
  static void analyse() throws Exception {
    rows = analyse(RealRecordings.FAULTY);
  }

  @Test
  void eachFindingOfTheCommandLineIsThereWithItsSeverityLinesAndRemedy() throws Exception {
    String json =
        Jvm.run(FOLDER, "-jar", Jvm.CLI.toString(), "report", "game.jfr", "--format=json");
    List<?> findings = (List<?>) JSON.std.mapFrom(json).get("findings");
    assertThat(findings)
        .extracting("kind")
        .containsExactlyInAnyOrder(
            "leak", "double-release", "double-release", "wrong-pool", "undersized");

    Map<String, String> grades =
        Map.of("error", "Warning 100", "warning", "Warning 75", "info", "Information 25");
    for (Object each : findings) {
      Map<?, ?> finding = (Map<?, ?>) each;
      Row row = rows.get(finding.get("kind"));
      assertThat(row.severity() + " " + row.score()).isEqualTo(grades.get(finding.get("severity")));
      assertThat(row.summary() + row.why())
          .contains(
              (String) finding.get("summary"),
              (String) finding.get("effect"),
              "(FaultyGame.java:" + ((Map<?, ?>) finding.get("at")).get("line") + ")");
      assertThat(row.solution()).contains((String) finding.get("remedy"));
    }
    assertThat(rows.get("double-release").summary()).startsWith("2 findings");
  }

  @Test
  void onlyKindsThatWereCheckedAndNotFoundAreOk() {
    // Whether a collection made a frame long depends on the machine.
    assertThat(withSeverity(rows, "OK"))
        .filteredOn(id -> !id.equals("stutter"))
        .containsExactlyInAnyOrder(
            "coverage",
            "worth",
            "double-acquire",
            "cross-thread",
            "oversized",
            "growth",
            "idle-retention");
    // The headless report leaves out the rules that say "not applicable".
    assertThat(rows).hasSize(12).doesNotContainKeys("use-after-release", "stale-state");
    assertThat(rows.get("coverage").why()).contains("level=strict");
    assertThat(rows.get("stutter").solution()).contains("Snapshots.take", "one buffer");
    assertThat(rows.get("worth").solution()).contains("Not worth having", "Coin");
  }

  @Test
  void inTheOrderOfTheirIdsErrorsComeFirst() {
    assertThat(
            rows.values().stream()
                .sorted(comparing(Row::id))
                .map(row -> Integer.parseInt(row.score())))
        .filteredOn(score -> score > 0)
        .startsWith(100, 100, 75, 25)
        .isSortedAccordingTo(reverseOrder());
  }

  @Test
  void theHeadlessReportHasALineForEachPartOfAFinding() {
    assertThat(rows.get("wrong-pool").why().lines())
        .satisfiesExactly(
            label -> assertThat(label).isEqualTo("warning: wrong-pool, once"),
            places ->
                assertThat(places).matches("  released at \\S+, acquired at \\S+, on thread .*"),
            heading -> assertThat(heading).isEqualTo("Effect:"),
            effect -> assertThat(effect).contains("Its own pool"),
            heading -> assertThat(heading).isEqualTo("Stack of the first faulty call:"),
            frames ->
                assertThat(frames).startsWith("  com.example.plugin.FaultyGame.releaseElsewhere("),
            heading -> assertThat(heading).isEqualTo("Example stack of the acquire:"),
            frames -> assertThat(frames).contains("FaultyGame.main("));
  }

  @Test
  void withNoPoolWatchedNothingIsOk() throws Exception {
    Map<String, Row> idle = analyse(RealRecordings.play(List.of(), "idle"));
    assertThat(idle).hasSize(1);
    assertThat(withSeverity(idle, "Warning")).containsExactly("coverage");
    assertThat(idle.get("coverage").solution()).contains("discover");
  }

  @Test
  void aGamesTextStaysTextInTheHtmlThatTheDesktopShows() throws Exception {
    Jvm.run(
        FOLDER,
        "-Dfile.encoding=UTF-8",
        "-cp",
        Plugin.classPath(),
        JfrHtmlRulesReport.class.getName(),
        "game.jfr",
        "rules.html");
    assertThat(Files.readString(FOLDER.resolve("rules.html")))
        .contains("<li> first released at FaultyGame.releaseTwice(")
        .contains("&lt;b&gt;{score}{ lifeguardList3}&lt;/b&gt; [link] (nowhere) \uFF3Cx3c ")
        .doesNotContain("\033");
  }

  private static Stream<String> withSeverity(Map<String, Row> rows, String severity) {
    return rows.keySet().stream().filter(id -> rows.get(id).severity().equals(severity));
  }

  private static Map<String, Row> analyse(Path recording) throws Exception {
    String xml =
        Jvm.run(
            recording.getParent(),
            "-cp",
            Plugin.classPath(),
            JfrRulesReport.class.getName(),
            "-format",
            "xml",
            "-min",
            "ok",
            "-verbose",
            "game.jfr");
    NodeList rules =
        DocumentBuilderFactory.newInstance()
            .newDocumentBuilder()
            .parse(new ByteArrayInputStream(xml.getBytes(UTF_8)))
            .getElementsByTagName("rule");
    Map<String, Row> rows = new HashMap<>();
    for (int i = 0; i < rules.getLength(); i++) {
      Element rule = (Element) rules.item(i);
      rows.put(
          text(rule, "id").replaceFirst(".*\\.", ""),
          new Row(
              text(rule, "id"),
              text(rule, "severity"),
              text(rule, "score"),
              text(rule, "summary"),
              text(rule, "explanation"),
              text(rule, "solution")));
    }
    return rows;
  }

  private static String text(Element rule, String child) {
    NodeList matches = rule.getElementsByTagName(child);
    assertThat(matches.getLength()).as("%s in %s", child, rule.getTextContent()).isOne();
    return matches.item(0).getTextContent();
  }
}
