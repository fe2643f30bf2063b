package dev.lifeguard.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.example.leaks.Holders;
import dev.lifeguard.e2e.Report.Finding;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GrowthAndRetentionIT {
  private static Run run;
  private static Report report;

  @BeforeAll
  static void play() {
    run = Game.of(Holders.class).run().succeeded();
    report = run.report();
  }

  @Test
  void growthNamesItsHolderWithoutTheInsidesOfCollections() {
    Finding growth = only(Holders.Listener.class, "growth");

    assertThat(growth.severity()).isEqualTo("info");
    assertThat(growth.at()).isEqualTo(Line.marked(Holders.class, "listener"));
    assertThat(growth.count()).isEqualTo(100);
    assertThat(growth.heldBy()).containsExactly("Holders.EVENTS", "Events.listeners");
  }

  @Test
  void aFewObjectsLeftBehindByEachLevelAreGrowth() {
    assertThat(only(Holders.Survivor.class, "growth").count()).isEqualTo(60);
  }

  @Test
  void aFirstInFirstOutBacklogIsGrowth() {
    Finding growth = only(Holders.Update.class, "growth");

    assertThat(growth.at()).isEqualTo(Line.marked(Holders.class, "backlog"));
    assertThat(growth.count()).isEqualTo(900);
    assertThat(growth.heldBy()).containsExactly("Holders.WAITING");
  }

  @Test
  void idleObjectsThatPinOldLevelsNameTheField() {
    Finding retention = only(Holders.Forgetful.class, "idle-retention");

    assertThat(retention.severity()).isEqualTo("info");
    assertThat(retention.field()).isEqualTo("level");
    assertThat(retention.bytes()).isBetween(8L << 20, 9L << 20);
  }

  @ParameterizedTest
  @ValueSource(
      classes = {
        Holders.BoundedUpdate.class,
        Holders.Cached.class,
        Holders.LevellingOff.class,
        Holders.OnTheLiveLevel.class,
        Holders.WithOwnBuffers.class
      })
  void whatOnlyLooksLikeEitherIsNoFinding(Class<?> type) {
    assertThat(report.about(type).findings()).isEmpty();
  }

  @Test
  void theCheckFailsOnGrowthOnlyIfAskedTo() {
    String recording = run.recording().toString();

    Cli.run("check", recording).succeeded();
    assertThat(Cli.run("check", recording, "--fail-on", "growth").exitCode()).isEqualTo(1);
  }

  private static Finding only(Class<?> type, String kind) {
    assertThat(report.about(type).findings(kind)).hasSize(1);
    return report.about(type).findings(kind).get(0);
  }
}
