package dev.lifeguard.reports.jmc;

import static dev.lifeguard.reports.fixtures.TestEvent.finding;
import static dev.lifeguard.reports.fixtures.TestEvent.pool;
import static dev.lifeguard.reports.fixtures.TestEvent.report;
import static dev.lifeguard.reports.fixtures.TestEvent.run;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lifeguard.reports.fixtures.JsonTree;
import dev.lifeguard.reports.fixtures.TestEvent;
import dev.lifeguard.reports.html.HtmlReport;
import dev.lifeguard.reports.jmc.pages.PageContent.Cell;
import dev.lifeguard.reports.jmc.pages.PluginPage;
import dev.lifeguard.reports.model.FindingKind;
import dev.lifeguard.reports.model.Report;
import dev.lifeguard.reports.output.AnsiColors;
import dev.lifeguard.reports.output.JsonReport;
import dev.lifeguard.reports.output.SarifReport;
import dev.lifeguard.reports.output.SourceFolders;
import dev.lifeguard.reports.output.TextReport;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.openjdk.jmc.flightrecorder.rules.IRule;

/** Each kind of finding reaches each output. */
class FindingKindsTest {
  static Stream<String> kindIds() {
    return Stream.concat(
        Stream.of(FindingKind.values()).map(FindingKind::id), Stream.of("from-a-newer-agent"));
  }

  @Test
  void eachKindOfTheAgentIsKnownHere() throws Exception {
    URL agent = Path.of("../agent/target/classes/").toUri().toURL();
    try (URLClassLoader loader = new URLClassLoader(new URL[] {agent})) {
      Class<?> type = loader.loadClass("dev.lifeguard.agent.judge.FindingKind");
      assertThat(List.<Object>of(type.getEnumConstants()))
          .isNotEmpty()
          .extracting("id")
          .isSubsetOf(Stream.of(FindingKind.values()).map(FindingKind::id).toArray());
    }
  }

  @ParameterizedTest
  @MethodSource("kindIds")
  void eachKindIsShownInEachOutput(String id) throws Exception {
    Report report = report(run("a"), pool(), finding(id, "warning"));

    assertThat(TextReport.full(report, AnsiColors.PLAIN)).contains("warning: " + id);
    assertThat(html(report)).contains("warning: " + id);
    assertThat(JsonTree.parse(JsonReport.of(report)).at("findings/0/kind")).isEqualTo(id);
    assertThat(sarif(report).at("runs/0/tool/driver/rules/0/id")).isEqualTo(id);
    assertThat(missionControl(report)).singleElement().asString().contains("warning: " + id);
  }

  @Test
  void theLastUseComesFirstAndTheHolderIsNamed() throws Exception {
    TestEvent growth =
        finding("growth", "info")
            .site("lastUsedAt", "Army", "retreat", 17)
            .with("lastUsedAtLabel", "last used at")
            .with("heldBy", "World.army\nArmy.enemies");
    Report report = report(run("a"), pool(), growth);
    String path = "World.army -> Army.enemies";

    assertThat(report.verdict().headline())
        .isEqualTo("No faults found in 1 object pool, but 1 growth finding needs a look.");
    assertThat(TextReport.full(report, AnsiColors.PLAIN))
        .containsSubsequence("Army.java:17", "World.java:88", "3 objects", path);
    assertThat(html(report)).containsSubsequence("Army.java:17", "World.java:88", "Army.enemies");
    JsonTree json = JsonTree.parse(JsonReport.of(report));
    assertThat(json.at("findings/0/heldBy")).isEqualTo(List.of("World.army", "Army.enemies"));
    assertThat(json.at("findings/0/lastUsedAt/line")).isEqualTo(17);
    JsonTree sarif = sarif(report);
    assertThat(sarif.at("runs/0/results/0/locations/0/physicalLocation/region/startLine"))
        .isEqualTo(17);
    assertThat(sarif.at("runs/0/results/0/message/text")).asString().contains(path);
    assertThat(PluginPage.FINDINGS.content(report).rows().get(0).cells())
        .extracting(Cell::text)
        .contains("growth", "Army.retreat(Army.java:17)");
    assertThat(missionControl(report).get(0))
        .containsSubsequence("Army.java:17", "World.java:88", path);
  }

  @Test
  void idleRetentionGivesItsFieldAndBytes() throws Exception {
    TestEvent retention =
        finding("idle-retention", "info").with("field", "owner").with("bytes", 80_000_000);
    Report report = report(run("a"), pool(), retention, finding("leak", "error"));

    assertThat(report.verdict().headline()).contains("1 error", "1 idle-retention finding");
    JsonTree json = JsonTree.parse(JsonReport.of(report));
    assertThat(json.at("findings/0/heldBy")).isEqualTo(List.of());
    assertThat(json.at("findings/1/bytes")).isEqualTo(80_000_000);
    assertThat(
            List.of(
                TextReport.full(report, AnsiColors.PLAIN),
                html(report),
                sarif(report).at("runs/0/results/1/message/text").toString(),
                missionControl(report).toString()))
        .allSatisfy(output -> assertThat(output).containsSubsequence("owner", "80.0 MB"));
  }

  private static String html(Report report) throws Exception {
    return HtmlReport.render(report, List.of());
  }

  private static JsonTree sarif(Report report) throws Exception {
    return JsonTree.parse(SarifReport.of(report, new SourceFolders(List.of()), "1"));
  }

  /** The explanations of the registered rules that found something. */
  private static List<String> missionControl(Report report) throws Exception {
    List<String> explanations = new ArrayList<>();
    Path services = Path.of("src/main/jmc/META-INF/services", IRule.class.getName());
    for (String name : Files.readAllLines(services)) {
      if (Class.forName(name).getConstructor().newInstance() instanceof FindingRule rule
          && rule.answer(report).grade().score > 0) {
        explanations.add(rule.answer(report).explanation().toString());
      }
    }
    return explanations;
  }
}
