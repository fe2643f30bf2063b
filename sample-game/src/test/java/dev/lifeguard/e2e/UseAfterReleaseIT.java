package dev.lifeguard.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.example.strict.IdleUses;
import dev.lifeguard.e2e.Report.Finding;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UseAfterReleaseIT {
  private static Run run;
  private static Report report;

  @BeforeAll
  static void play() {
    run =
        Game.of(IdleUses.class)
            .file("pools.yaml", IdleUses.POOLS)
            .options("level=strict", "pools=pools.yaml")
            .run()
            .succeeded();
    report = run.report();
  }

  @ParameterizedTest
  @CsvSource({
    "com.example.strict.IdleUses$Read,     health",
    "com.example.strict.IdleUses$Written,  speed",
    "com.example.strict.IdleUses$Called,   health",
    "com.example.strict.IdleUses$Targeted, health",
    "com.example.strict.IdleUses$Dying,    age",
    "com.example.strict.IdleUses$Placed,   position.x",
    "com.example.strict.IdleUses$Followed, position.y",
    "com.example.strict.IdleUses$Tagged,   tags.size",
    "com.example.strict.IdleUses$Staged,   actions.size",
    "com.example.strict.IdleUses$Health,   points",
    "com.example.strict.IdleUses$Fish,     worth",
    "com.example.strict.IdleUses$Spark,    heat",
    "com.example.strict.IdleUses$Flake,    height",
    "com.example.strict.IdleUses$Packet,   length",
    "com.badlogic.gdx.math.Vector3,        x",
    "com.badlogic.gdx.math.Vector2,        x",
    "com.badlogic.gdx.scenes.scene2d.actions.SequenceAction,        actions",
    "com.badlogic.gdx.graphics.g2d.ParticleEffectPool$PooledEffect, emitters"
  })
  void eachUseGivesOneFindingWithItsThreeLines(String type, String field) {
    Finding finding = report.about(type).onlyFault("use-after-release");
    String prefix = type.replaceAll(".*[.$]", "") + "-";

    assertThat(finding.severity()).isEqualTo("error");
    assertThat(finding.field()).isEqualTo(field);
    assertThat(List.of(finding.at(), finding.releasedAt(), finding.acquiredAt()))
        .isEqualTo(Line.allMarked(IdleUses.class, prefix, "use", "release", "acquire"));
  }

  @Test
  void anObjectThatReleasesItselfTwiceIsOnlyADoubleRelease() {
    assertThat(report.about(IdleUses.Mortal.class).onlyFault("double-release").at())
        .isEqualTo(Line.marked(IdleUses.class, "again"));
  }

  @Test
  void nothingElseIsBlamed() {
    assertThat(report.faults()).hasSize(19);
  }

  @Test
  void aCallAlsoNamesTheLineInsideThatTouchedTheObject() {
    assertThat(report.about(IdleUses.Called.class).onlyFault().otherAt())
        .isEqualTo(Line.marked(IdleUses.class, "inside"));
  }

  @Test
  void aFaultThatRepeatsIsCountedEachTimeAndPrintedOnce() {
    assertThat(report.about(IdleUses.Read.class).onlyFault().count()).isEqualTo(100_000);
    assertThat(run.stderr()).containsOnlyOnce("use-after-release: health of a Read was read");
  }
}
