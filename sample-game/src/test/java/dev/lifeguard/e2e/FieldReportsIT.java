package dev.lifeguard.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.badlogic.gdx.graphics.g2d.GlyphLayout;
import com.example.field.Reports;
import dev.lifeguard.e2e.Report.Finding;
import dev.lifeguard.e2e.Report.Pool;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class FieldReportsIT {
  private static Run run;
  private static Report report;

  @BeforeAll
  static void play() {
    run = Game.of(Reports.class).run().succeeded();
    report = run.report();
  }

  /** https://github.com/libgdx/libgdx/issues/4310 */
  @Test
  void oneObjectWithTwoOwnersIsTracedToBothReleases() {
    assertThat(run.stdout()).contains("my score is 2");
    assertDoubleRelease(Reports.Score.class, "score-");
  }

  /** https://github.com/libgdx/ashley/issues/221 */
  @Test
  void aNewEntityThatIsAlreadyRegisteredIsTracedToAnEarlierRemoval() {
    assertThat(run.stdout()).contains("entity is already registered");
    assertDoubleRelease(Reports.Entity.class, "entity-");
  }

  /** https://github.com/MinecraftForge/MinecraftForge/pull/3742 */
  @Test
  void anEarlyReturnThatSkipsTheReleaseIsALeak() {
    assertThat(report.about(Reports.Position.class).onlyFault("leak"))
        .extracting(Finding::at, Finding::count)
        .containsExactly(line("position"), 252L);
  }

  /** https://github.com/libgdx/ashley/issues/263 */
  @Test
  void aReplacedComponentIsALeak() {
    assertThat(report.about(Reports.Component.class).onlyFault("leak"))
        .extracting(Finding::at, Finding::count)
        .containsExactly(line("component"), 99L);
  }

  /** https://github.com/libgdx/libgdx/issues/3388 */
  @Test
  void oneTextLaidOutOffTheRenderThreadIsAWarningAtTheWorkersLine() {
    assertThat(report.about(GlyphLayout.GlyphRun.class).onlyFault("cross-thread"))
        .extracting(Finding::severity, Finding::at)
        .containsExactly("warning", line("text"));
  }

  /** https://github.com/EsotericSoftware/kryo/pull/665, which is a documented limit. */
  @Test
  void aResetAfterPublishingGoesUnseenButMiscountsNothing() {
    Report messages = report.about(Reports.Message.class);

    assertThat(run.stdout()).contains("the reader's text is null");
    assertThat(messages.faults()).isEmpty();
    assertThat(messages.onlyPool())
        .extracting(Pool::acquires, Pool::releases, Pool::inUse)
        .containsExactly(2L, 1L, 1L);
  }

  /** https://github.com/junkdog/artemis-odb/issues/205, which is a documented limit. */
  @Test
  void releasingWhatNeverHadAPoolGoesUnseen() {
    assertThat(report.findings())
        .extracting(Finding::type)
        .doesNotContain(Reports.HandMade.class.getName());
  }

  /** https://github.com/SpigotMC/BungeeCord/pull/1606 */
  @Test
  void aPoolThatKeepsOneBurstForEverIsOversized() {
    Report buffers = report.about(Reports.Buffer.class);

    assertThat(buffers.findings())
        .extracting(Finding::kind, Finding::severity)
        .containsExactly(tuple("oversized", "info"));
    assertThat(buffers.onlyPool().idle()).isEqualTo(200_000);
    assertThat(buffers.onlyPool().suggestedMax()).isBetween(10L, 100L);
  }

  private static void assertDoubleRelease(Class<?> type, String prefix) {
    assertThat(report.about(type).onlyFault("double-release").lines())
        .isEqualTo(Line.allMarked(Reports.class, prefix, "again", "first", "acquire"));
  }

  private static Line line(String marker) {
    return Line.marked(Reports.class, marker);
  }
}
