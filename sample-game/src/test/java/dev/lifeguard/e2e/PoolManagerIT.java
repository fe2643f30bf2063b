package dev.lifeguard.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class PoolManagerIT {
  private static final Path PROGRAM = Build.TEST_RESOURCES.resolve("Managers.java");
  private static Report report;

  @BeforeAll
  static void play() {
    report = Game.ofSource(PROGRAM).with("gdx-1.14.2").report();
  }

  @Test
  void aDoubleReleaseThroughAManagerHasTheGamesLines() {
    assertThat(report.about("Managers$Bullet").onlyFault("double-release").lines())
        .containsExactly(line("again"), line("first"), line("acquire"));
  }

  @Test
  void aManagersObjectGivenToTheOldGlobalPoolsIsWrongPool() {
    assertThat(report.about("com.badlogic.gdx.math.Rectangle").onlyFault("wrong-pool").at())
        .isEqualTo(line("global"));
  }

  private static Line line(String marker) {
    return Line.marked(PROGRAM, marker);
  }
}
