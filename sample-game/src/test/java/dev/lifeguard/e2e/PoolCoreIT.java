package dev.lifeguard.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.example.libraries.IndirectReleaseAll;
import com.example.libraries.PoolCoreLevels;
import com.example.libraries.PoolCoreLevels.Repeated;
import com.example.libraries.PoolCoreLevels.Ship;
import com.example.libraries.PoolCoreLevels.Spark;
import com.example.libraries.QuitInFirstLevel;
import com.example.libraries.StrayedBeforeReleaseAll;
import dev.lifeguard.e2e.Report.Pool;
import java.util.List;
import org.junit.jupiter.api.Test;

class PoolCoreIT {
  @Test
  void releasesOfManyAndOfAllAreCountedAtTheGamesLines() {
    Run run = Game.of(PoolCoreLevels.class).run().succeeded();
    Report report = run.report();
    Pool sparks = report.madeAt(line("sparks"));
    Pool ships = report.madeAt(line("ships"));

    assertCountsAndVerdicts(report);
    assertThat(run.stdout().lines()).containsExactly(figures(sparks), figures(ships));
    assertThat(run.sites(sparks))
        .containsEntry(line("spark"), "3600 out, 0 back")
        .containsEntry(line("some-sparks"), "0 out, 1200 back")
        .containsEntry(line("all-sparks"), "0 out, 1800 back");
    assertThat(run.sites(ships))
        .containsEntry(line("escort"), "1200 out, 0 back")
        .containsEntry(line("some-ships"), "1200 out, 1200 back")
        .containsKey(line("all-ships"));
  }

  @Test
  void aReleaseOfAllLeavesOutWhatTheQuarantineHolds() {
    assertCountsAndVerdicts(
        Game.of(PoolCoreLevels.class).options("level=strict", "quarantine=true").report());
  }

  @Test
  void aReleaseOfAllIsNotBlamedForObjectsThatWentToAnotherPool() {
    Report.Finding fault = Game.of(StrayedBeforeReleaseAll.class).report().onlyFault("wrong-pool");

    assertThat(fault.at()).isEqualTo(Line.marked(StrayedBeforeReleaseAll.class, "strayed"));
    assertThat(fault.count()).isEqualTo(30);
  }

  @Test
  void objectsThatAReleaseOfAllWouldTakeBackAreNoLeakBeforeItsFirstCall() {
    Run run = Game.of(QuitInFirstLevel.class).run().succeeded();
    Report.Finding leak = run.report().onlyFault("leak");

    assertThat(leak.at()).isEqualTo(Line.marked(QuitInFirstLevel.class, "coin"));
    assertThat(run.report().about(QuitInFirstLevel.Ember.class).findings("growth"))
        .singleElement()
        .extracting(Report.Finding::effect)
        .asString()
        .contains("until the game calls releaseAll()");
  }

  @Test
  void aReleaseOfAllCountsThroughAMethodReferenceAndThroughReflection() {
    Report report = Game.of(IndirectReleaseAll.class).report();

    assertThat(report.findings("leak")).isEmpty();
    assertThat(report.findings("growth"))
        .hasSize(2)
        .allMatch(growth -> growth.effect().contains("until the game calls releaseAll()"));
  }

  private static void assertCountsAndVerdicts(Report report) {
    for (Class<?> type : List.of(Spark.class, Ship.class)) {
      assertThat(report.about(type).onlyPool())
          .extracting(Pool::acquires, Pool::releases, Pool::inUse)
          .containsExactly(3600L, 3000L, 600L);
      assertThat(report.about(type).faults()).isEmpty();
    }
    assertThat(report.about(PoolCoreLevels.Ember.class).faults()).isEmpty();
    assertThat(report.about(Repeated.class).onlyFault("double-release").at())
        .isEqualTo(line("unrefused"));
  }

  private static String figures(Pool pool) {
    return pool.inUse() + " " + pool.created() + " " + (pool.discarded() + pool.swept());
  }

  private static Line line(String marker) {
    return Line.marked(PoolCoreLevels.class, marker);
  }
}
