package dev.lifeguard.reports.diff;

import static dev.lifeguard.reports.fixtures.TestEvent.pool;
import static dev.lifeguard.reports.fixtures.TestEvent.report;
import static dev.lifeguard.reports.fixtures.TestEvent.run;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lifeguard.reports.diff.Change.Status;
import dev.lifeguard.reports.fixtures.TestEvent;
import dev.lifeguard.reports.model.Report;
import dev.lifeguard.reports.reading.EventFields;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DiffTest {
  private static final String ONE_CALL = "40 fire obtain";

  @Test
  void aLeakIsFixedIfItsLineRanThoughItHasMoved() throws Exception {
    Change change =
        only(leaking(20, 20_000, ONE_CALL), played(calls("45 fire obtain"), fired(45, 20_000)));

    assertThat(change.status()).isEqualTo(Status.FIXED);
    assertThat(change.figures()).isEqualTo("20 of 20,000 lost before, 0 of 20,000 now");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          40 fire obtain, 44 fire obtain                 | 44 | 20000 | NOT_EXERCISED | No call
          36 fire obtain, 40 fire obtain                 | 40 | 20000 | NOT_EXERCISED | No call
          36 fire obtain, 40 fire obtain                 | 36 | 20000 | FIXED         | ''
          40 fire obtain, 44 fire obtain                 | 40 | 50    | NOT_EXERCISED | too few
          40 fire obtain, 44 fire obtain, 48 fire obtain | 40 | 20000 | NOT_EXERCISED | has changed
          41 fire obtain                                 | 41 | 20000 | FIXED         | ''
          40 shoot obtain, 44 shoot obtain               | 40 | 0     | NOT_EXERCISED | No call
          60 hit free                                    | 40 | 0     | FIXED         | removed
          """)
  void anotherLineOfTheMethodDoesNotStandInForTheLeakingOne(
      String calls, int line, int acquires, Status status, String remark) throws Exception {
    Report before = leaking(20, 20_000, "40 fire obtain, 44 fire obtain");

    Change change = only(before, played(calls(calls), fired(line, acquires)));

    assertThat(change.status()).isEqualTo(status);
    assertThat(change.remark()).contains(remark);
  }

  @ParameterizedTest
  @CsvSource({
    "25, 20000, UNCHANGED",
    "2000, 2000000, UNCHANGED",
    "2, 20000, UNCHANGED",
    "200, 20000, WORSE"
  })
  void aLeakIsWorseOnlyIfItTakesAMuchLargerShare(int lost, int acquires, Status status)
      throws Exception {
    Diff diff = new Diff(leaking(20, 20_000, ONE_CALL), leaking(lost, acquires, ONE_CALL));

    assertThat(diff.changes()).extracting(Change::status).containsExactly(status);
    assertThat(diff.hasRegression()).isEqualTo(status == Status.WORSE);
  }

  @Test
  void aNewLeakIsComparedWithWhatItsLineDidBefore() throws Exception {
    Change change = only(played(calls(ONE_CALL), fired(40, 500)), leaking(20, 600, ONE_CALL));

    assertThat(change.status()).isEqualTo(Status.NEW);
    assertThat(change.figures()).isEqualTo("0 of 500 lost before, 20 of 600 now");
  }

  @Test
  void growthThatIsProvedALeakIsWorseAndTheReverseIsNoFix() throws Exception {
    TestEvent growth =
        leak(20)
            .with("kind", "growth")
            .with("severity", "info")
            .with("fingerprint", "g")
            .with("aliases", "leak");
    Report growing = played(fired(40, 20_000), growth);

    assertThat(only(growing, leaking(20, 20_000, ONE_CALL)).status()).isEqualTo(Status.WORSE);
    assertThat(only(leaking(20, 20_000, ONE_CALL), growing).status()).isEqualTo(Status.UNCHANGED);
  }

  @Test
  void aDoubleReleaseIsFixedIfItsFirstReleaseIsGoneButNotIfThatDidNotRun() throws Exception {
    TestEvent first = fired(64, 0).with("releases", 3).site("site", "Wall", "hit", 64);
    TestEvent second =
        fired(88, 0).with("releases", 900).site("site", "World", "removeOffscreen", 88);
    TestEvent wall = calls("64 hit free").with("className", "com.example.Wall");
    Report before =
        played(
            wall, first, second, TestEvent.doubleRelease().site("releasedAt", "Wall", "hit", 64));

    assertThat(only(before, played(wall, first, second)).status()).isEqualTo(Status.FIXED);
    assertThat(only(before, played(wall, second)).status()).isEqualTo(Status.NOT_EXERCISED);
    assertThat(only(before, played(second)).status()).isEqualTo(Status.NOT_EXERCISED);
    assertThat(only(before, played(wall.with("calls", ""), second)).status())
        .isEqualTo(Status.FIXED);
  }

  @Test
  void aRunThatCouldNotHaveFoundItFixesNothing() throws Exception {
    Report before = leaking(20, 20_000, ONE_CALL);
    TestEvent line = fired(40, 20_000).with("inUse", 20);
    Report strict = played(line, leak(20).with("kind", "stale-state"));

    assertThat(only(before, report(run("b").with("ended", false), pool(), line)).remark())
        .contains("cut short");
    assertThat(only(before, report(run("b").with("stoppedEarly", true), pool(), line)).remark())
        .contains("incomplete");
    assertThat(only(before, report(run("b"))).status()).isEqualTo(Status.NOT_EXERCISED);
    assertThat(only(strict, played(line)).remark()).contains("level=strict");
  }

  @Test
  void withoutAListOfCallsALineIsFoundAmongThoseThatRan() throws Exception {
    Report old = played(fired(40, 20_000), fired(50, 9), leak(20).with("legacyFingerprint", ""));

    assertThat(only(old, played(fired(43, 20_000), fired(53, 9))).status()).isEqualTo(Status.FIXED);
    assertThat(only(old, played(fired(53, 20_000))).status()).isEqualTo(Status.NOT_EXERCISED);
  }

  private static Change only(Report before, Report after) {
    List<Change> changes = new Diff(before, after).changes();
    assertThat(changes).hasSize(1);
    return changes.get(0);
  }

  private static Report leaking(int lost, int acquires, String calls) throws Exception {
    return played(calls(calls), fired(40, acquires), leak(lost));
  }

  private static Report played(TestEvent... events) throws Exception {
    return report(
        Stream.concat(Stream.of(run("a"), pool()), Stream.of(events)).toArray(TestEvent[]::new));
  }

  private static TestEvent leak(int lost) {
    return TestEvent.finding("leak", "error")
        .with("legacyFingerprint", "old")
        .with("count", lost)
        .site("at", "Cannon", "fire", 40);
  }

  private static TestEvent fired(int line, int acquires) {
    return TestEvent.siteStatistics(line, line, acquires);
  }

  private static TestEvent calls(String calls) {
    return TestEvent.of(EventFields.POOL_CALLS)
        .with("className", "com.example.Cannon")
        .with("calls", calls.replace(", ", "\n").replace(' ', '\t'));
  }
}
