package dev.lifeguard.reports.sizing;

import static dev.lifeguard.reports.fixtures.TestEvent.doubleRelease;
import static dev.lifeguard.reports.fixtures.TestEvent.pool;
import static dev.lifeguard.reports.fixtures.TestEvent.report;
import static dev.lifeguard.reports.fixtures.TestEvent.run;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lifeguard.reports.fixtures.TestEvent;
import dev.lifeguard.reports.model.Finding;
import dev.lifeguard.reports.model.FindingKind;
import dev.lifeguard.reports.model.Place;
import dev.lifeguard.reports.model.Report;
import dev.lifeguard.reports.model.Severity;
import dev.lifeguard.reports.model.Timeline;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SizingTest {
  /** Bursts of 200 through a pool that keeps 16. */
  private static TestEvent churning() {
    return pool()
        .with("max", 16)
        .with("acquires", 10_000)
        .with("created", 9216)
        .with("discarded", 9200)
        .with("inUse", 0)
        .with("idle", 16)
        .with("peakInUse", 200)
        .with("recentPeakInUse", 200);
  }

  private static TestEvent prewarmedWith(int objects, int peak) {
    return pool()
        .with("created", objects)
        .with("inUse", 0)
        .with("idle", objects)
        .with("peakInUse", peak)
        .with("recentPeakInUse", peak);
  }

  @Test
  void aPoolThatKeepsDiscardingAndCreatingIsUndersized() throws Exception {
    Report report = report(run("a"), churning());

    Finding finding = report.findings().get(0);
    assertThat(finding.kindId()).isEqualTo("undersized");
    assertThat(finding.severity()).isEqualTo(Severity.INFO);
    assertThat(finding.site(Place.Role.AT)).hasToString("World.<init>(World.java:31)");
    assertThat(finding.effect()).contains("9,016 objects (at least 288.5 kB)", "7.8%", "25.1 kB");
    assertThat(finding.remedy()).contains("fill(200)", "create 200 objects instead of 9,216");
    assertThat(report.pools().get(0).suggestedMax()).isEqualTo(200);
  }

  @Test
  void aPoolMostOfWhichWasNeverNeededIsOversized() throws Exception {
    Finding finding = report(run("a"), prewarmedWith(20_000, 10)).findings().get(0);

    assertThat(finding.kindId()).isEqualTo("oversized");
    assertThat(finding.effect()).contains("19,990 objects", "saves nothing");
  }

  @Test
  void aKeyedPoolIsNotCappedBelowItsBusiestType() throws Exception {
    TestEvent sharks = prewarmedWith(200, 2).with("capPerKey", true);
    TestEvent minnows =
        prewarmedWith(200, 198).with("capPerKey", true).with("poolId", 2).with("type", "Minnow");

    assertThat(report(run("a"), sharks, minnows).findings())
        .singleElement()
        .extracting(Finding::remedy)
        .isEqualTo(
            "Prewarm at most 2 objects of this type, or let sweeps remove the rest. Do not cap the"
                + " pool below 198, which another of its types needs.");
  }

  @Test
  void aBurstLongAgoDoesNotSetTheCap() throws Exception {
    Report report =
        report(
            run("a"),
            prewarmedWith(200_000, 200_000).with("recentPeakInUse", 10).with("acquires", 900_000));

    Finding finding = report.findings().get(0);
    assertThat(finding.summary()).contains("since a burst of 200,000", "at most 10 were in use");
    assertThat(finding.effect()).contains("199,990 objects (at least 6.4 MB)");
    assertThat(report.pools().get(0).suggestedMax()).isEqualTo(10);
  }

  @Test
  void healthyTinyAndDeliberatelyLossyPoolsGetNoFinding() throws Exception {
    for (TestEvent pool :
        List.of(
            pool(),
            prewarmedWith(32, 2),
            prewarmedWith(1000, 600),
            churning().with("dropsByDesign", true),
            churning().with("created", 200).with("discarded", 184),
            churning().with("max", 500),
            churning().with("discarded", 0).with("swept", 9200))) {
      assertThat(report(run("a"), pool).findings()).isEmpty();
    }
  }

  @Test
  void poolsDroppedWithTheirLevelsAreSizedOneByOne() throws Exception {
    Report report =
        report(
            run("a"),
            prewarmedWith(6000, 3900)
                .with("instances", 16)
                .with("inUse", 3900)
                .with("lost", 3000)
                .with("idle", 600)
                .with("recentPeakInUse", 501));

    assertThat(report.findings()).isEmpty();
    assertThat(report.pools().get(0).suggestedMax()).isEqualTo(501);
  }

  @Test
  void aLeakIsNotUndersizedAndDoesNotRaiseTheCap() throws Exception {
    Report report =
        report(
            run("a"),
            churning().with("inUse", 150),
            doubleRelease().with("kind", "leak").with("count", 150));

    assertThat(report.findings()).extracting(Finding::kindId).containsExactly("leak");
    assertThat(report.pools().get(0).suggestedMax()).isEqualTo(50);
  }

  @ParameterizedTest
  @CsvSource({"wrong-pool,warning", "growth,info", "double-release,error", "cross-thread,error"})
  void figuresThatAFaultDistortsGiveNoAdvice(String kind, String severity) throws Exception {
    Report report =
        report(run("a"), churning(), doubleRelease().with("kind", kind).with("severity", severity));

    assertThat(report.findings()).extracting(Finding::kindId).containsExactly(kind);
    assertThat(report.pools().get(0).distortedBy()).isEqualTo(FindingKind.of(kind));
  }

  @Test
  void aPoolThatIsFilledWithAnothersObjectsIsNotOversized() throws Exception {
    TestEvent misdirected = doubleRelease().with("kind", "wrong-pool").with("poolId", 9);

    assertThat(
            report(run("a"), prewarmedWith(20_000, 10).with("releases", 30_000), misdirected)
                .findings())
        .extracting(Finding::kindId)
        .containsExactly("wrong-pool");
  }

  @Test
  void aFaultyRunRaisesNoCapAndLendsNoChart() throws Exception {
    List<TestEvent> faulty =
        List.of(
            run("faulty"),
            churning().with("peakInUse", 32_020),
            doubleRelease().with("kind", "wrong-pool"));
    List<TestEvent> sound = List.of(run("sound"), churning());

    for (Report report : List.of(report(List.of(faulty, sound)), report(List.of(sound, faulty)))) {
      Finding advice = report.findings().get(1);
      assertThat(advice.remedy()).contains("fill(200)");
      assertThat(advice.seenIn().timeline()).extracting(Timeline::runId).isEqualTo("sound");
      assertThat(report.pools().get(0).distortedBy()).isNull();
    }
  }

  @Test
  void theHeadlineMentionsAdvice() throws Exception {
    assertThat(report(run("a"), churning()).verdict().headline())
        .isEqualTo("No faults found in 1 object pool, but 1 undersized pool needs a look.");
  }

  @Test
  void poolCoreIsToldItsOwnSettingAlsoByAnOldRecording() throws Exception {
    TestEvent generator =
        churning()
            .with("library", "pool-core")
            .with("madeBy", "a.Generator")
            .with("howToResize", null);

    assertThat(report(run("a"), generator).findings().get(0).remedy())
        .startsWith("Cap it at 200")
        .contains("maxIdle(200)");
  }

  @Test
  void aPoolThatAnotherRunNeededIsNotOversized() throws Exception {
    List<TestEvent> quiet = List.of(run("quiet"), prewarmedWith(1000, 10));

    assertThat(report(List.of(quiet, List.of(run("busy"), prewarmedWith(1000, 900)))).findings())
        .isEmpty();
    assertThat(report(List.of(quiet, List.of(run("calm"), prewarmedWith(1000, 30)))).findings())
        .singleElement()
        .satisfies(finding -> assertThat(finding.remedy()).contains("fill(30)"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          `set({type}.class, {n})`.|a.Pools|Pools made this pool for the game. `set(Bullet.class, 200)`. The same run
          ''|a.World|Cap it at 200 idle objects if the library lets you
          ''||Cap it at 200 idle objects and prewarm 200 while loading. The same run
          ||Cap it at 200 idle objects and prewarm 200 while loading. A recording by a newer agent
          """)
  void theRemedyFillsInTheLibrarysInstructionsOrElseIsGeneral(
      String howToResize, String madeBy, String words) throws Exception {
    Report report =
        report(run("a"), churning().with("howToResize", howToResize).with("madeBy", madeBy));

    assertThat(report.findings().get(0).remedy()).contains(words);
  }
}
