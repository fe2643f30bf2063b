package dev.lifeguard.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import com.badlogic.gdx.physics.box2d.Body;
import com.badlogic.gdx.physics.box2d.Fixture;
import com.example.libraries.Physics;
import dev.lifeguard.e2e.Report.Pool;
import java.util.List;
import org.junit.jupiter.api.Test;

class Box2dIT {

  @Test
  void bodiesAndFixturesAreCountedAndTheGroundIsNoLeak() {
    Report report = play("well").report();

    assertThat(report.faults()).isEmpty();
    assertThat(report.about(Body.class).onlyPool())
        .extracting(Pool::acquires, Pool::releases)
        .containsExactly(501L, 500L);
    assertThat(report.about(Fixture.class).onlyPool().acquires()).isEqualTo(1_001);
  }

  /** https://github.com/libgdx/libgdx/issues/4943 */
  @Test
  void aBodyDestroyedTwiceIsPrintedAtOnceWithTheGamesLines() {
    List<Line> lines = Line.allMarked(Physics.class, "", "again", "first", "acquire");

    assertThat(play("twice").stderr())
        .contains("[lifeguard] double-release", "Body")
        .containsSubsequence(lines.stream().map(line -> "(" + line + ")").toList());
  }

  @Test
  void aWorldThatIsPlayedWellIsCleanAtTheStrictLevelToo() {
    Report report = play("well", "level=strict").report();

    assertThat(report.about(Body.class).onlyPool().releases()).isEqualTo(500);
    assertThat(report.faults()).isEmpty();
  }

  @Test
  void bodiesThatPileUpInTheWorldAreOneLeakWithTheirFixturesAndWithoutTheWalls() {
    Report.Finding leak = play("shots careless").report().onlyFault("leak");

    assertThat(leak.type()).isEqualTo(Body.class.getName());
    assertThat(leak.at()).isEqualTo(Line.marked(Physics.class, "shot"));
    assertThat(leak.heldBy()).endsWith("World.bodies");
    // The first ten shots were fired before any body came back, and so date from the walls' moment.
    assertThat(leak.count()).isBetween(294L, 300L);
    assertThat(leak.effect()).contains("Fixture");
  }

  @Test
  void wallsThatOnlyTheWorldHoldsAreNoLeakAtALineThatReleasesOthers() {
    assertThat(play("shots careful").report().findings())
        .noneMatch(found -> found.kind().matches("leak|growth"));
  }

  private static Run play(String how, String... options) {
    Run run = Game.of(Physics.class).args(how.split(" ", -1)).options(options).run();
    assumeFalse(
        run.stderr().contains("SharedLibraryLoadRuntimeException"),
        "Box2D's native library does not load on this machine");
    return run.succeeded();
  }
}
