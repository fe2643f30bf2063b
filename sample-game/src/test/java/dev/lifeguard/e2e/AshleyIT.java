package dev.lifeguard.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.badlogic.gdx.ai.msg.Telegram;
import com.example.libraries.Entities;
import dev.lifeguard.e2e.Report.Pool;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class AshleyIT {
  private static Report report;

  @BeforeAll
  static void play() {
    report = Game.of(Entities.class).report();
  }

  @Test
  void componentsComeBackByEveryKindOfRemoval() {
    assertThat(report.about(Entities.Sound.class).onlyPool())
        .extracting(Pool::acquires, Pool::releases, Pool::inUse)
        .containsExactly(600L, 600L, 0L);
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
  void aDeferredRemovalBelongsToTheUpdateThatCarriedItOut() {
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
    assertThat(report.faults()).hasSize(3);
  }
}
