package dev.lifeguard.reports.reading;

import static dev.lifeguard.reports.fixtures.TestEvent.doubleRelease;
import static dev.lifeguard.reports.fixtures.TestEvent.note;
import static dev.lifeguard.reports.fixtures.TestEvent.pause;
import static dev.lifeguard.reports.fixtures.TestEvent.pool;
import static dev.lifeguard.reports.fixtures.TestEvent.report;
import static dev.lifeguard.reports.fixtures.TestEvent.run;
import static dev.lifeguard.reports.fixtures.TestEvent.siteStatistics;
import static dev.lifeguard.reports.fixtures.TestEvent.sweep;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.lifeguard.reports.fixtures.TestEvent;
import dev.lifeguard.reports.model.Finding;
import dev.lifeguard.reports.model.Pool;
import dev.lifeguard.reports.model.Report;
import dev.lifeguard.reports.model.Severity;
import dev.lifeguard.reports.model.SiteUse;
import dev.lifeguard.reports.model.Timeline;
import dev.lifeguard.reports.model.Verdict;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class RecordingTest {
  @Test
  void theLatestFiguresStandWhateverTheirOrder() throws Exception {
    Report report =
        report(
            pool().after(2000).with("acquires", 200),
            siteStatistics(1, 40, 150).after(2000),
            siteStatistics(2, 41, 50).after(2000),
            siteStatistics(1, 40, 10).after(1000),
            pool().after(1000).with("acquires", 100),
            run("a").after(2000),
            run("a").with("ended", false));

    assertThat(report.acquires()).isEqualTo(200);
    assertThat(report.pools().get(0).sites())
        .extracting(SiteUse::acquires)
        .containsExactly(150L, 50L);
    assertThat(report.cutShort()).isFalse();
  }

  @Test
  void aWithdrawnFindingIsLeftOutUntilItIsMadeAgain() throws Exception {
    TestEvent withdrawn = doubleRelease().after(2000).with("withdrawn", true);

    assertThat(report(run("a"), pool(), withdrawn, doubleRelease().after(1000)).findings())
        .isEmpty();
    assertThat(report(run("a"), pool(), withdrawn, doubleRelease().after(3000)).findings())
        .hasSize(1);
  }

  @Test
  void withNoPoolTheVerdictIsNotThatAllIsWell() throws Exception {
    Report report = report(run("a"), note("The description of com.example.Pol matched nothing."));

    assertThat(report.verdict().outcome()).isEqualTo(Verdict.Outcome.NOTHING_WATCHED);
    assertThat(report.verdict().detail()).contains("discover", "pools=");
    assertThat(report.caveats())
        .containsExactly("The description of com.example.Pol matched nothing.");
  }

  @Test
  void caveatsFollowFromTheRun() throws Exception {
    assertThat(report(run("a").with("level", "strict"), pool()).caveats()).isEmpty();
    assertThat(report(run("a").with("ended", false).with("attached", true), pool()).caveats())
        .satisfiesExactly(
            caveat -> assertThat(caveat).contains("cut short"),
            caveat -> assertThat(caveat).contains("attached"),
            caveat ->
                assertThat(caveat).contains("use-after-release", "stale-state", "level=strict"));
  }

  @Test
  void aDayLongTimelineIsBoundedAndKeepsItsSpikeItsEndAndAllSweeps() throws Exception {
    List<TestEvent> events = new ArrayList<>(List.of(run("a").after(86_400_000)));
    for (long second = 0; second <= 86_400; second += 10) {
      events.add(
          pool()
              .after(second * 1000)
              .with("inUse", second == 40_000 ? 900 : second == 86_400 ? 1 : 20));
      events.add(sweep(2).after(second * 1000));
      events.add(pause(second == 50_000 ? 70 : 1).after(second * 1000));
    }
    events.add(doubleRelease());
    Collections.shuffle(events, new Random(1));

    Timeline timeline = report(List.of(events)).pools().get(0).timeline();

    assertThat(timeline.samples())
        .hasSizeBetween(100, Timeline.MAX_POINTS)
        .contains(new Timeline.Sample(40_000_000, 900, 44, 64, 0))
        .endsWith(new Timeline.Sample(86_400_000, 1, 44, 64, 0));
    assertThat(timeline.samples().stream().map(Timeline.Sample::millis).toList()).isSorted();
    assertThat(timeline.sweeps()).hasSizeLessThanOrEqualTo(Timeline.MAX_POINTS);
    assertThat(timeline.sweeps().stream().mapToLong(Timeline.Sweep::swept).sum())
        .isEqualTo(2 * 8641);
    assertThat(timeline.pauses()).contains(new Timeline.Pause(50_000_000, 70_000_000));
    assertThat(timeline.findings()).extracting(Timeline.FirstSeen::millis).containsExactly(500L);
  }

  @Test
  void twoRunsInOneRecordingAreKeptApart() throws Exception {
    Report report =
        report(
            run("first"),
            pool().after(1000).with("acquires", 100),
            run("second").startedAfter(5000),
            pool().after(6000).with("acquires", 7));

    assertThat(report.runs()).hasSize(2);
    assertThat(report.acquires()).isEqualTo(107);
  }

  @Test
  void runsMergeByFingerprintAlsoAfterLinesHaveMoved() throws Exception {
    Report report =
        report(
            List.of(
                List.of(run("a"), pool(), doubleRelease().with("severity", "info")),
                List.of(run("b"), pool(), doubleRelease().with("atLine", 99)),
                List.of(run("c"), pool().with("peakInUse", 90))));

    assertThat(report.findings())
        .extracting(Finding::severity, Finding::count, Finding::runs)
        .containsExactly(tuple(Severity.ERROR, 6L, 2));
    assertThat(report.pools())
        .extracting(Pool::runs, pool -> pool.counts().acquires(), Pool::suggestedMax)
        .containsExactly(tuple(3, 36_000L, 90L));
  }

  @Test
  void aFindingCountsOnlyTheRunsThatCheckedForIt() throws Exception {
    Report report =
        report(
            List.of(
                List.of(
                    run("a").with("level", "strict"),
                    pool(),
                    TestEvent.finding("stale-state", "warning")),
                List.of(run("b").with("level", "strict"), pool()),
                List.of(run("c"), pool(), doubleRelease())));

    assertThat(report.findings())
        .extracting(
            finding -> finding.seenIn().share(3), finding -> finding.seenIn().all().get(0).runId())
        .containsExactly(
            tuple("1 of 3 runs", "c"), tuple("1 of the 2 runs that checked for it", "a"));
  }

  @Test
  void poolsOfOneRunThatLookAlikeStayTwo() throws Exception {
    assertThat(report(run("a"), pool(), pool().with("poolId", 2)).pools()).hasSize(2);
  }

  @Test
  void aNewerFormatIsRefused() {
    assertThatThrownBy(() -> report(run("a").with("format", 3), pool()))
        .isInstanceOf(UnreadableRecording.class)
        .hasMessageContainingAll("game.jfr", "format 3", "newer Lifeguard");
  }

  @Test
  void findingsAreOrderedByHarmWithTheGamesOwnFirst() throws Exception {
    Report report =
        report(
            run("a"),
            pool(),
            TestEvent.finding("growth", "info").with("count", 9000),
            TestEvent.finding("double-acquire", "error")
                .with("inLibrary", true)
                .with("count", 8000),
            TestEvent.finding("stale-state", "warning").with("count", 7000),
            TestEvent.finding("use-after-release", "error")
                .with("fingerprint", "read")
                .with("readOnly", true)
                .with("count", 6000),
            TestEvent.finding("leak", "error").with("count", 5000),
            TestEvent.finding("use-after-release", "error").with("fingerprint", "write"),
            TestEvent.finding("double-release", "error").with("count", 1));

    assertThat(report.findings())
        .extracting("fingerprint")
        .containsExactly(
            "double-release", "write", "leak", "read", "stale-state", "double-acquire", "growth");
  }

  @Test
  void aRunThatDiedOfOutOfMemoryErrorSaysSo() throws Exception {
    Report report =
        report(
            run("a").with("ended", false).with("ending", "out-of-memory").after(9),
            run("a").with("ended", false),
            pool());

    assertThat(report.verdict().headline()).contains("died of an OutOfMemoryError");
    assertThat(report.caveats())
        .anyMatch(caveat -> caveat.contains("OutOfMemoryError"))
        .noneMatch(caveat -> caveat.contains("still going"));
  }
}
