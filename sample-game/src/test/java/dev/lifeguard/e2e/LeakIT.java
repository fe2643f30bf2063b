package dev.lifeguard.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.example.leaks.BackToTheMenu;
import com.example.leaks.QuickLevels;
import com.example.leaks.RoomyHeap;
import com.example.leaks.ShortRuns;
import dev.lifeguard.e2e.Report.Finding;
import dev.lifeguard.e2e.Report.Pool;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Leaks in programs that are over before the agent's thread gets a turn. */
class LeakIT {
  private record Expected(String marker, long lost) {}

  private static final Map<Class<?>, Expected> LEAKS =
      Map.of(
          ShortRuns.OneEarly.class, new Expected("one-early", 1),
          ShortRuns.OneLate.class, new Expected("one-late", 1),
          ShortRuns.AmongLiveOnes.class, new Expected("among-live", 200),
          ShortRuns.NeverReleased.class, new Expected("never-released", 300),
          ShortRuns.AbandonedWave.class, new Expected("wave", 12),
          ShortRuns.ViaFacade.class, new Expected("facade", 100),
          ShortRuns.ViaOverride.class, new Expected("override", 100),
          ShortRuns.ViaReflection.class, new Expected("reflection", 100),
          ShortRuns.ViaWrapper.class, new Expected("wrapper", 20),
          ShortRuns.Whole.class, new Expected("whole", 30));

  private static final List<Class<?>> HEALTHY =
      List.of(
          ShortRuns.HeldInALocal.class,
          ShortRuns.DroppedAtTheEnd.class,
          ShortRuns.DroppedWithItsPool.class,
          ShortRuns.HeldByAHook.class,
          ShortRuns.Returned.class);

  private static Report report;

  @BeforeAll
  static void play() {
    report = Game.of(ShortRuns.class).report();
  }

  @Test
  void eachLeakIsAtItsLineWithItsExactCount() {
    assertVerdicts(report);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "-XX:+UseG1GC",
        "-XX:+UseParallelGC",
        "-XX:+UseZGC",
        "-XX:+UseShenandoahGC",
        "-XX:+UseEpsilonGC",
        "-XX:+DisableExplicitGC"
      })
  void theVerdictsAreTheSameUnderEveryCollector(String flag) {
    Game game =
        Game.of(ShortRuns.class).flags("-XX:+UnlockExperimentalVMOptions", "-Xmx512m", flag);

    assertVerdicts(game.report());
  }

  @Test
  void theCollectionThatProvesALeakLeavesTheHeapItsSize() {
    Run run =
        Game.of(RoomyHeap.class)
            .flags("-XX:+UseG1GC", "-XX:InitialHeapSize=512m", "-Xmx512m")
            .run()
            .succeeded();

    assertThat(run.stdout().strip()).isEqualTo("512 70");
    assertThat(run.report().json().getAsJsonObject("gc").get("lifeguardCount").getAsInt())
        .isPositive();
  }

  @Test
  void aLocalVariableThatCompiledCodeHasForgottenStillHoldsItsObjects() {
    Game game =
        Game.of(ShortRuns.class)
            .args("compile")
            .flags("-XX:+UnlockExperimentalVMOptions", "-Xmx512m", "-XX:+UseEpsilonGC");

    assertThat(game.report().about(ShortRuns.HeldInALocal.class).faults()).isEmpty();
  }

  @Test
  void aSimulationsLevelsAreSearchedBetweenFramesAndCountOnlyWhatTheyLostInPlay() {
    Finding leak = playQuickLevels("break").onlyFault("leak");

    assertThat(leak.at()).isEqualTo(Line.marked(QuickLevels.class, "platform"));
    assertThat(leak.count()).isBetween(1L, (long) QuickLevels.LEVELS);
    assertThat(leak.effect()).contains("The count leaves out");
    assertThat(playQuickLevels("whole").findings()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"drop", "keep"})
  void objectsThatAreDroppedInPlayFromAPoolThatIsNotUsedAgainGetANote(String how) {
    String frame = "frame=" + BackToTheMenu.class.getName() + "#frame";
    Run run = Game.of(BackToTheMenu.class).options(frame).args(how).run().succeeded();

    assertThat(run.report().faults()).isEmpty();
    assertThat(
            run.events("lifeguard.Note").stream()
                .anyMatch(note -> note.getString("text").contains("20 Spark from BackToTheMenu")))
        .isEqualTo(how.equals("drop"));
  }

  private static Report playQuickLevels(String how) {
    String frame = "frame=" + QuickLevels.class.getName() + "#frame";
    return Game.of(QuickLevels.class).options(frame).args(how).report();
  }

  @Test
  void aCollectionAtTheEndChangesNoVerdictAndNoFigure() {
    Report collected = Game.of(ShortRuns.class).args("collect").report();

    assertVerdicts(collected);
    for (Class<?> type : List.of(ShortRuns.DroppedAtTheEnd.class, ShortRuns.HeldInALocal.class)) {
      Pool pool = collected.about(type).onlyPool();
      assertThat(pool).isEqualTo(report.about(type).onlyPool());
      assertThat(pool.lost()).isZero();
      assertThat(pool.suggestedMax()).isEqualTo(pool.peakInUse());
    }
  }

  @Test
  void aLeakThroughAMethodReferenceIsFound() {
    Finding leak = report.about(ShortRuns.ViaReference.class).onlyFault("leak");

    assertThat(leak.at()).isEqualTo(line("reference"));
    assertThat(leak.count()).isEqualTo(100);
  }

  @Test
  void aLeakShowsWhereTheOtherObjectsWereReleased() {
    Finding leak = report.about(ShortRuns.AmongLiveOnes.class).onlyFault("leak");

    assertThat(leak.releasedAt()).isEqualTo(line("others-released"));
    assertThat(leak.heldBy()).isEmpty();
  }

  @Test
  void aLeakInAWrapperNamesTheCallerOfALostObject() {
    assertThat(report.about(ShortRuns.ViaWrapper.class).onlyFault("leak").otherAt())
        .isEqualTo(line("careless-caller"));
  }

  @Test
  void partsGoWithTheFindingOfTheirWhole() {
    assertThat(report.about(ShortRuns.Part.class).findings()).isEmpty();
    assertThat(report.about(ShortRuns.Whole.class).onlyFault("leak").effect()).contains("30 Part");
  }

  @Test
  void objectsThatWentWithTheirPoolOrCameBackAreNotEvenGrowth() {
    assertThat(report.about(ShortRuns.DroppedWithItsPool.class).findings("growth")).isEmpty();
    assertThat(report.about(ShortRuns.Returned.class).findings("growth")).isEmpty();
  }

  private static void assertVerdicts(Report played) {
    LEAKS.forEach(
        (type, expected) -> {
          Finding leak = played.about(type).onlyFault("leak");
          assertThat(leak.severity()).isEqualTo("error");
          assertThat(leak.at()).isEqualTo(line(expected.marker()));
          assertThat(leak.count()).as(expected.marker()).isEqualTo(expected.lost());
        });
    HEALTHY.forEach(type -> assertThat(played.about(type).faults()).isEmpty());
  }

  private static Line line(String marker) {
    return Line.marked(ShortRuns.class, marker);
  }
}
