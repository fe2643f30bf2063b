package dev.lifeguard.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.badlogic.gdx.graphics.g2d.GlyphLayout;
import com.badlogic.gdx.graphics.g2d.ParticleEffectPool.PooledEffect;
import com.badlogic.gdx.scenes.scene2d.actions.MoveByAction;
import com.badlogic.gdx.scenes.scene2d.actions.RepeatAction;
import com.badlogic.gdx.scenes.scene2d.actions.ScaleToAction;
import com.badlogic.gdx.scenes.scene2d.ui.Cell;
import com.example.libraries.GdxTour;
import dev.lifeguard.e2e.Report.Finding;
import dev.lifeguard.e2e.Report.Pool;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

@ParameterizedClass
@ValueSource(strings = {"1.9.10", "1.10.0", "1.13.1", "1.13.5", "1.14.2"})
@Execution(ExecutionMode.SAME_THREAD)
class LibGdxIT {
  private static Run run;
  private static Report report;

  @Parameter String version;

  @BeforeParameterizedClassInvocation
  static void play(String version) {
    run = Game.of(GdxTour.class).with("gdx-" + version).run().succeeded();
    report = run.report();
  }

  @Test
  void discardsAndSweepsAreCountedAsThePoolMadeThem() {
    long leftByClear = Long.parseLong(run.stdout().strip());
    long created = leftByClear == 0 ? 11 : 10;

    assertThat(report.about(GdxTour.Capped.class).onlyPool())
        .extracting(Pool::acquires, Pool::releases, Pool::created, Pool::discarded, Pool::swept)
        .containsExactly(11L, 11L, created, 4L, 6 - leftByClear);
  }

  @Test
  void actionsBelongToTheLinesThatMadeFinishedAndCancelledThem() {
    assertThat(run.sites(report.about(MoveByAction.class).onlyPool()))
        .isEqualTo(
            Map.of(
                line("move"), "100 out, 0 back",
                line("finish"), "0 out, 50 back",
                line("cancel"), "0 out, 50 back"));
  }

  @Test
  void anActionFreedAfterItFinishedIsADoubleRelease() {
    assertThat(report.about(ScaleToAction.class).onlyFault("double-release").lines())
        .isEqualTo(Line.allMarked(GdxTour.class, "action-", "again", "first", "acquire"));
  }

  @Test
  void anEffectCountsOnceThroughItsFourLayers() {
    Report effects = report.about(PooledEffect.class);

    assertThat(effects.onlyPool())
        .extracting(Pool::acquires, Pool::releases)
        .containsExactly(201L, 202L);
    assertThat(effects.onlyFault("double-release").lines())
        .isEqualTo(Line.allMarked(GdxTour.class, "effect-", "again", "first", "acquire"));
  }

  @Test
  void aLeakFromTheGlobalPoolsIsAtTheGamesLine() {
    assertThat(report.about(GdxTour.Lost.class).onlyFault("leak").at()).isEqualTo(line("lost"));
  }

  @Test
  void aLayoutThatTheGameItselfLosesIsALeak() {
    assertThat(report.about(GlyphLayout.class).onlyFault("leak").at()).isEqualTo(line("layout"));
  }

  @Test
  void whatDroppedMenusNeverReturnIsNoFault() {
    for (Class<?> type : List.of(Cell.class, GlyphLayout.GlyphRun.class, RepeatAction.class)) {
      assertThat(report.about(type).pools()).anyMatch(pool -> pool.inUse() >= 500);
    }
    assertThat(report.faults())
        .extracting(Finding::type)
        .containsExactlyInAnyOrder(
            ScaleToAction.class.getName(),
            PooledEffect.class.getName(),
            GdxTour.Lost.class.getName(),
            GlyphLayout.class.getName());
  }

  private static Line line(String marker) {
    return Line.marked(GdxTour.class, marker);
  }
}
