package dev.lifeguard.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.example.faults.Traffic;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LeakOrLongLifeIT {
  private static Report report;

  @BeforeAll
  static void play() {
    report = Game.of(Traffic.class).report();
  }

  @ParameterizedTest
  @ValueSource(
      classes = {
        Traffic.AmongLongLives.class,
        Traffic.InBursts.class,
        Traffic.OutlivingItsPool.class
      })
  void objectsThatPileUpAllThroughTheRunAreALeak(Class<?> type) {
    assertThat(report.about(type).onlyFault("leak").at())
        .isEqualTo(Line.marked(Traffic.class, "spawn"));
  }

  @Test
  void theCountIncludesTheLastObjectLost() {
    assertThat(report.about(Traffic.UpToTheLastAcquire.class).onlyFault("leak").count())
        .isEqualTo(10);
  }

  @Test
  void aChanceCollectionOfThePoolAtTheEndHidesNoLeak() {
    Report local =
        Game.of(Traffic.class).args("local").flags("-XX:+UseSerialGC", "-Xmn128m").report();

    assertThat(local.onlyFault("leak").count()).isEqualTo(100);
  }

  @ParameterizedTest
  @ValueSource(
      classes = {
        Traffic.LevellingOffLate.class,
        Traffic.FillingACache.class,
        Traffic.InALongerLevel.class,
        Traffic.AfterATinyLevel.class,
        Traffic.LetGoAtTheEnd.class
      })
  void whatOnlyLooksLikeALeakIsNone(Class<?> type) {
    assertThat(report.about(type).faults()).isEmpty();
  }
}
