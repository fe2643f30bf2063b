package dev.lifeguard.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.example.healthy.DroppedLevels;
import com.example.healthy.Habits;
import com.example.healthy.Lifetimes;
import dev.lifeguard.e2e.Report.Pool;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HealthyIT {
  private static Report lifetimes;
  private static Run habitsRun;
  private static Report habits;

  @BeforeAll
  static void play() {
    lifetimes = Game.of(Lifetimes.class).report();
    habitsRun = Game.of(Habits.class).run().succeeded();
    habits = habitsRun.report();
  }

  @ParameterizedTest
  @ValueSource(
      classes = {
        Lifetimes.InFlightAtTheEnd.class,
        Lifetimes.HeldForTheGame.class,
        Lifetimes.HeldForALevel.class,
        Lifetimes.LevellingOff.class,
        Lifetimes.Draining.class,
        Lifetimes.MixedLifetimes.class,
        Lifetimes.DroppedWithItsPool.class
      })
  void aLongLifeIsNoLeak(Class<?> type) {
    assertThat(lifetimes.about(type).faults()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      classes = {
        Habits.Prewarmed.class,
        Habits.HandedOver.class,
        Habits.HandedOverGlobally.class,
        Habits.Locked.class,
        Habits.AllEqual.class,
        Habits.Whole.class,
        Habits.Part.class
      })
  void aSoundHabitIsNoMisuse(Class<?> type) {
    assertThat(habits.about(type).faults()).isEmpty();
  }

  @Test
  void aDroppedPoolThatOnlyOutlastsYoungCollectionsHasLeakedNothing() {
    Report report =
        Game.of(DroppedLevels.class)
            .flags("-XX:+UseSerialGC", "-Xmn8m", "-XX:MaxTenuringThreshold=2")
            .report();

    assertThat(report.onlyPool().inUse()).isEqualTo(600);
    assertThat(report.faults()).isEmpty();
  }

  @Test
  void countsStayExactUnderALock() {
    assertThat(habits.about(Habits.Locked.class).onlyPool())
        .extracting(Pool::acquires, Pool::releases, Pool::inUse)
        .containsExactly(200_000L, 200_000L, 0L);
  }

  @Test
  void aHealthyGameHearsOnlyTheClosingLineAndPassesTheCheck() {
    assertThat(habitsRun.stdout()).isEmpty();
    assertThat(habitsRun.stderr())
        .matches("(\\[lifeguard] .*Recording.*\n)+  No faults found.\n  To see the report: .*\n");
    Cli.run("check", habitsRun.recording().toString()).succeeded();
  }
}
