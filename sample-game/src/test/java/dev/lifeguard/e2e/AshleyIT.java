package dev.lifeguard.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.badlogic.gdx.ai.msg.Telegram;
import com.example.libraries.Entities;
import dev.lifeguard.e2e.Report.Finding;
import dev.lifeguard.e2e.Report.Pool;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

@ParameterizedClass
@ValueSource(strings = {"1.7.0", "1.7.2", "1.7.4"})
@Execution(ExecutionMode.SAME_THREAD)
class AshleyIT {
  private static Report report;

  @Parameter String version;

  @BeforeParameterizedClassInvocation
  static void play(String version) {
    report = Game.of(Entities.class).with("ashley-" + version).report();
  }

  @Test
  void componentsComeBackByEveryKindOfRemoval() {
    assertThat(report.about(Entities.Sound.class).onlyPool())
        .extracting(Pool::acquires, Pool::releases, Pool::inUse)
        .containsExactly(300L, 300L, 0L);
  }

  @Test
  void aReplacedComponentIsALeakOnlyWhereAshleyLosesIt() {
    Report replaced = report.about(Entities.Replaced.class);

    assertThat(replaced.onlyPool().inUse()).isEqualTo(losesReplaced() ? 100 : 0);
    assertThat(replaced.faults())
        .extracting(Finding::at)
        .isEqualTo(losesReplaced() ? List.of(Line.marked(Entities.class, "replaced")) : List.of());
  }

  @Test
  void aPooledComponentOnAPlainEntityIsALeak() {
    assertThat(report.about(Entities.OnAPlainEntity.class).onlyFault("leak").at())
        .isEqualTo(Line.marked(Entities.class, "plain"));
  }

  @Test
  void aComponentOfTwoEntitiesIsReleasedTwiceAtTheGamesLines() {
    assertThat(report.about(Entities.SharedByTwo.class).onlyFault("double-release").lines())
        .isEqualTo(Line.allMarked(Entities.class, "shared-", "again", "first", "acquire"));
  }

  @Test
  void aDeferredRemovalBelongsToTheLineThatAskedForIt() {
    assertThat(report.about(Entities.RemovedLater.class).onlyFault("double-release").lines())
        .isEqualTo(Line.allMarked(Entities.class, "later-", "again", "first", "acquire"));
  }

  @Test
  void telegramsAreCounted() {
    assertThat(report.about(Telegram.class).onlyPool())
        .extracting(Pool::acquires, Pool::releases)
        .containsExactly(100L, 100L);
  }

  @Test
  void theEnginesOwnPoolsAddNoFault() {
    assertThat(report.faults()).hasSize(losesReplaced() ? 4 : 3);
  }

  private boolean losesReplaced() {
    return !version.equals("1.7.4");
  }
}
