package dev.lifeguard.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import com.badlogic.gdx.graphics.Mesh;
import com.badlogic.gdx.graphics.Pixmap;
import com.badlogic.gdx.graphics.Texture;
import com.badlogic.gdx.graphics.glutils.FrameBuffer;
import com.badlogic.gdx.physics.box2d.PolygonShape;
import com.badlogic.gdx.scenes.scene2d.ui.Skin;
import com.example.disposables.DroppedOnce;
import com.example.disposables.Levels;
import com.example.disposables.Mistakes;
import com.example.disposables.Voices;
import dev.lifeguard.e2e.Report.Finding;
import dev.lifeguard.e2e.Report.Pool;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DisposablesIT {

  @ParameterizedTest
  @ValueSource(strings = {"level=standard", "level=strict"})
  void whatIsDisposedHeldPooledOrOwnsNothingIsNoFinding(String level) {
    Report report = play(Game.of(Levels.class).args("careful").options(level));

    assertThat(report.findings()).isEmpty();
    assertThat(report.json().toString()).contains("disposes its other parts, but never disposed");
    assertThat(report.about(PolygonShape.class).onlyPool())
        .extracting(Pool::acquires, Pool::releases, Pool::inUse, Pool::idle)
        .containsExactly(30L, 30L, 0L, 0L);
  }

  @Test
  void whatIsDroppedIsOneLeakAtTheNewOfItsOutermostOwner() {
    Report report = play(Game.of(Levels.class).args("careless"));

    assertThat(report.findings())
        .allMatch(finding -> finding.kind().equals("leak"))
        .allMatch(finding -> finding.summary().contains("were never disposed"))
        .allMatch(finding -> finding.count() >= 20 && finding.count() <= Levels.LEVELS)
        .extracting(Finding::type, Finding::at)
        .containsExactlyInAnyOrder(
            tuple(Pixmap.class.getName(), Line.marked(Levels.class, "pixmap")),
            tuple(Texture.class.getName(), Line.marked(Levels.class, "texture")),
            tuple(Levels.Hud.class.getName(), Line.marked(Levels.class, "hud")),
            tuple(FrameBuffer.class.getName(), Line.marked(Levels.class, "frameBuffer")),
            tuple(Skin.class.getName(), Line.marked(Levels.class, "skin")),
            tuple(PolygonShape.class.getName(), Line.marked(Levels.class, "shape")));
    Finding pixmaps = report.about(Pixmap.class).onlyFault();
    assertThat(pixmaps.bytes()).isEqualTo(pixmaps.count() * 64 * 64 * 4);
  }

  @Test
  void whatOnlyTheLibraryHoldsButDoesNotPileUpGetsANote() {
    Report report = play(Game.of(DroppedOnce.class));

    assertThat(report.findings()).isEmpty();
    assertThat(report.json().get("notes").toString())
        .contains("5 FrameBuffer from " + Line.marked(DroppedOnce.class, "created"));
  }

  @Test
  void aSecondDisposalAndALateUseAreAtTheGamesLines() {
    Report report = play(Game.of(Mistakes.class).options("level=strict"));

    assertThat(report.faults()).hasSize(3).allMatch(fault -> fault.summary().contains("disposed"));
    assertThat(report.about(Pixmap.class).onlyFault("double-release").lines())
        .isEqualTo(Line.allMarked(Mistakes.class, "icon-", "again", "first", "created"));
    assertThat(report.about(Mesh.class).onlyFault("double-release").lines())
        .isEqualTo(Line.allMarked(Mistakes.class, "menu-", "again", "first", "created"));
    assertThat(report.about(Texture.class).onlyFault("use-after-release").lines())
        .isEqualTo(Line.allMarked(Mistakes.class, "logo-", "used", "disposed", "created"));
    assertThat(report.pools()).extracting(Pool::name).contains("Texture", "Texture (Mistakes$1)");
  }

  @Test
  void aPoolsFileDescribesTheGamesOwnDisposable() {
    String description =
        """
        disposables:
          - class: com.example.disposables.Voices.Voice
            constructors: new(int)
            dispose: close
            uses: play
            bytes: size
        """;
    Report report =
        Game.of(Voices.class)
            .file("pools.yaml", description)
            .options("pools=pools.yaml", "level=strict")
            .report();

    assertThat(report.findings())
        .extracting(Finding::kind, Finding::at, Finding::count)
        .containsExactlyInAnyOrder(
            tuple("leak", Line.marked(Voices.class, "dropped"), 1L),
            tuple("use-after-release", Line.marked(Voices.class, "played"), 1L),
            tuple("double-release", Line.marked(Voices.class, "again"), 1L));
    assertThat(report.findings("leak").get(0).bytes()).isEqualTo(1000);
    assertThat(report.onlyPool().acquires()).isEqualTo(41);
  }

  private static Report play(Game game) {
    Run run = game.options("packages=com.example").run();
    assumeFalse(
        run.stderr().contains("SharedLibraryLoadRuntimeException"),
        "libGDX's native libraries do not load on this machine");
    return run.succeeded().report();
  }
}
