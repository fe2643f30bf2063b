package dev.lifeguard.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.example.faults.Races;
import dev.lifeguard.e2e.Report.Finding;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CrossThreadIT {
  private static Report report;

  @BeforeAll
  static void play() {
    report = Game.of(Races.class).report();
  }

  @ParameterizedTest
  @ValueSource(classes = {Races.Made.class, Races.Reset.class})
  void twoThreadsInsideAPoolAtOnceAreAnError(Class<?> type) {
    assertOnlyFinding(type, "error");
  }

  @Test
  void oneVisitToALibrarysSharedPoolIsAWarning() {
    assertOnlyFinding(Races.Global.class, "warning");
  }

  @Test
  void takingTurnsOnTheGamesOwnPoolIsInfo() {
    assertOnlyFinding(Races.Alternating.class, "info");
  }

  @ParameterizedTest
  @ValueSource(
      classes = {
        Races.UnderMonitor.class,
        Races.UnderLock.class,
        Races.UnderDistantLock.class,
        Races.OwnPoolUnderLock.class,
        Races.InExecutor.class
      })
  void useUnderOneLockIsNoFinding(Class<?> type) {
    assertThat(report.about(type).findings()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(classes = {Races.TwoLocks.class, Races.OnceUnlocked.class})
  void aSharedPoolWithoutOneLockAroundEveryUseIsAWarning(Class<?> type) {
    assertOnlyFinding(type, "warning");
  }

  @Test
  void theReportSaysThatARaceEndedThePoolsOtherChecks() {
    assertThat(report.json().get("notes").toString())
        .containsPattern("Made[^\"]*not checked[^\"]*two threads were inside");
  }

  private static void assertOnlyFinding(Class<?> type, String severity) {
    assertThat(report.about(type).findings())
        .extracting(Finding::kind, Finding::severity, Finding::at)
        .containsExactly(tuple("cross-thread", severity, Line.marked(type, type.getSimpleName())));
  }
}
