package dev.lifeguard.reports.check;

import static dev.lifeguard.reports.fixtures.TestEvent.finding;
import static dev.lifeguard.reports.fixtures.TestEvent.pool;
import static dev.lifeguard.reports.fixtures.TestEvent.report;
import static dev.lifeguard.reports.fixtures.TestEvent.run;
import static dev.lifeguard.reports.fixtures.TestEvent.siteStatistics;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lifeguard.agent.baseline.Baseline;
import dev.lifeguard.agent.baseline.ShortBaseline;
import dev.lifeguard.reports.fixtures.TestEvent;
import dev.lifeguard.reports.model.Finding;
import dev.lifeguard.reports.model.FindingKind;
import dev.lifeguard.reports.model.Report;
import dev.lifeguard.reports.output.JsonReport;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CheckTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "20, 20000, 20, 20000, true",
    "20, 20000, 200, 200000, true",
    "20, 20000, 45, 20000, true",
    "1, 20000, 9, 20000, true",
    "20, 20000, 200, 20000, false",
    "20, 20, 400, 400, true",
    "20, 20, 10000, 10000, false"
  })
  void anAcceptedLeakFailsIfItGetsMuchWorseButNotIfTheRunGetsLonger(
      int lost, int acquires, int lostNow, int acquiresNow, boolean passes) throws Exception {
    Baseline baseline =
        baseline(report(run("a"), pool().with("acquires", acquires), leak().with("count", lost)));
    Report now =
        report(run("b"), pool().with("acquires", acquiresNow), leak().with("count", lostNow));

    Check check = new Check(now, baseline, Set.of());

    assertThat(check.passed()).isEqualTo(passes);
    assertThat(check.remarks()).singleElement().asString().contains(passes ? "known" : "worse");
  }

  @Test
  void anAliasOnEitherSideMatchesButASharedLineOrLegacyFingerprintDoesNot() throws Exception {
    Baseline baseline = baseline(report(run("a"), pool(), leak().with("aliases", "x\ny")));

    assertThat(passes(baseline, leak().with("fingerprint", "y"))).isTrue();
    assertThat(passes(baseline, leak().with("fingerprint", "z").with("aliases", "x"))).isTrue();
    assertThat(passes(baseline, leak().with("fingerprint", "z"))).isFalse();
  }

  @Test
  void aLegacyEntryMatchesByItsFingerprintOrElseByItsLine() throws Exception {
    Baseline baseline =
        baseline(report(run("a"), pool(), finding("leak", "error").with("fingerprint", "old")));
    TestEvent moved = leak().with("atLine", 99);
    TestEvent other = leak().with("fingerprint", "b").with("legacyFingerprint", "c");

    assertThat(passes(baseline, moved)).isTrue();
    assertThat(passes(baseline, other)).isTrue();
    assertThat(new Check(report(run("b"), pool(), moved, other), baseline, Set.of()).failures())
        .extracting(Finding::fingerprint)
        .containsExactly("b");
    assertThat(passes(baseline, other.with("atLine", 99))).isFalse();
  }

  @Test
  void aLegacyLeakIsAsLargeAsAllThatItsLineNeverReleased() throws Exception {
    TestEvent site = siteStatistics(1, 40, 1000).with("inUse", 500);
    TestEvent old =
        finding("leak", "error").with("fingerprint", "old").site("at", "Cannon", "fire", 40);
    Baseline baseline = baseline(report(run("a"), pool(), site, old));

    assertThat(passes(baseline, leak().with("count", 500))).isTrue();
    assertThat(passes(baseline, leak().with("count", 5000))).isFalse();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          kind: leak, at: World.removeOffscreen|true
          Kind: Leak, at: "com.example.World#removeOffscreen", type: Bullet|true
          kind: leak, at: "World.removeOffscreen(World.java:7)"|true
          kind: leak, at: World.removeOffscreen, size: "40 of 12,000"|true
          kind: leak, at: World.removeOffscreen, size: 2 of 12000|false
          kind: leak, at: World.removeOffscreen, severity: warning|false
          kind: leak, at: World.removeOffscreen, type: let|false
          kind: leak, at: World.removeOffscreen, fingerprints: ab12 cd34|false
          kind: leak, at: Old.name, fingerprints: ab12 00E1|true
          kind: leak, at: orld.removeOffscreen|false
          kind: leak, at: World.hit|false
          kind: growth, at: World.removeOffscreen|false
          """)
  void aShortEntryMatchesByItsFingerprintsOrElseByItsMethod(String entry, boolean accepted)
      throws Exception {
    Path file = Files.writeString(folder.resolve("short.yaml"), "accepted: [{" + entry + "}]");
    TestEvent leak =
        leak()
            .with("fingerprint", "00e1")
            .with("count", 50)
            .with("atMethod", "lambda$removeOffscreen$2");

    assertThat(passes(Baseline.read(file), leak)).isEqualTo(accepted);
  }

  @Test
  void bothFormatsTakeBackWhateverAGameCallsItsCode() throws Exception {
    TestEvent odd =
        leak().with("atMethod", "a: b # \"c\" \uD83C\uDFA3").with("fingerprint", "1e10");
    Report report =
        report(run("a"), pool(), odd, finding("growth", "info").with("fingerprint", "a:b c"));
    String yaml = new KnownFindings(report, Baseline.NONE).newBaseline();
    String json = JsonReport.of(report).replace("  ", "\t");

    for (String text : List.of(yaml, json)) {
      Baseline baseline = Baseline.read(Files.writeString(folder.resolve("known"), text));
      assertThat(new KnownFindings(report, baseline).report().accepted()).hasSize(2);
    }
  }

  @Test
  void aShortEntryCanNameEveryKind() {
    assertThat(FindingKind.values())
        .filteredOn(kind -> kind != FindingKind.OTHER)
        .extracting(FindingKind::id)
        .containsExactlyInAnyOrderElementsOf(ShortBaseline.KINDS);
  }

  @Test
  void droppedInfoMattersOnlyWithFailOn() throws Exception {
    Report report = report(run("a").with("infoDropped", true), pool());

    assertThat(new Check(report, Baseline.NONE, Set.of()).passed()).isTrue();
    assertThat(new Check(report, Baseline.NONE, Set.of(FindingKind.GROWTH)).whyIncomplete())
        .contains("limit");
  }

  private static TestEvent leak() {
    return finding("leak", "error").with("legacyFingerprint", "old");
  }

  private static boolean passes(Baseline baseline, TestEvent finding) throws Exception {
    return new Check(report(run("b"), pool(), finding), baseline, Set.of()).passed();
  }

  private Baseline baseline(Report report) throws Exception {
    return Baseline.read(Files.writeString(folder.resolve("known.json"), JsonReport.of(report)));
  }
}
