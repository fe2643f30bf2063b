package dev.lifeguard.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.example.strict.FixedPool;
import com.example.strict.Quarantined;
import dev.lifeguard.e2e.Report.Finding;
import dev.lifeguard.e2e.Report.Pool;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class QuarantineIT {
  private static Run plainRun;
  private static Run delayedRun;
  private static Report plain;
  private static Report delayed;

  @BeforeAll
  static void play() {
    plainRun = play("quarantine=false");
    delayedRun = play("quarantine=true");
    plain = plainRun.report();
    delayed = delayedRun.report();
  }

  @ParameterizedTest
  @ValueSource(classes = {Quarantined.Tween.class, Quarantined.Unit.class})
  void aStaleReferenceMeetsAnIdleObjectRatherThanItsNextOwner(Class<?> type) {
    Finding finding = delayed.about(type).onlyFault("use-after-release");

    assertThat(plain.about(type).faults()).isEmpty();
    assertThat(List.of(finding.at(), finding.releasedAt(), finding.acquiredAt()))
        .isEqualTo(
            Line.allMarked(
                Quarantined.class, type.getSimpleName() + "-", "use", "release", "acquire"));
  }

  @Test
  void itGoesOnWorkingOnceObjectsLeaveIt() {
    assertThat(delayed.about(Quarantined.Unit.class).onlyFault().count()).isEqualTo(500);
    assertThat(delayed.faults()).hasSize(2);
  }

  @Test
  void theCountsAreThoseOfARunWithoutIt() {
    assertThat(counts(delayed)).hasSize(13).containsExactlyInAnyOrderElementsOf(counts(plain));
  }

  @Test
  void noPoolIsStarvedOrKeptAliveAndItsOwnFiguresHold() {
    assertThat(delayedRun.stdout())
        .isEqualTo(plainRun.stdout())
        .contains("all destroyed: true", "bounded: true", "few extra: true", "served 300, active 0")
        .contains("pool collected: true");
  }

  @Test
  void theReportNamesThePoolsThatHadNoneAndTheRule() {
    assertThat(delayed.json().get("notes").toString())
        .contains("had no quarantine", "Waiting<Seat>", "Roster<Member>", "<Connection>")
        .containsPattern("Spinning<Turn>[^\"]* may wait or loop")
        .containsPattern("Roster<Member>[^\"]* lists what it hands out")
        .containsPattern("Stacked<Layer>[^\"]* depends on the order")
        .doesNotContain("<Slot>", "<Ticket>", "<Unit>", "<Quad>");
  }

  @Test
  void aFixedPoolHasAllItsObjectsAfterADetach() {
    try (Running game =
        Game.of(FixedPool.class).options("level=strict", "quarantine=true").start()) {
      Cli.run("detach", Long.toString(game.awaitOutput("waiting").pid())).succeeded();

      assertThat(game.send("").awaitExit().succeeded().stdout()).contains("got 10");
    }
  }

  private static Run play(String quarantine) {
    return Game.of(Quarantined.class)
        .file("pools.yaml", Quarantined.POOLS)
        .options("level=strict", "pools=pools.yaml", quarantine)
        .run()
        .succeeded();
  }

  static List<List<Object>> counts(Report report) {
    return report.pools().stream().map(QuarantineIT::counts).toList();
  }

  private static List<Object> counts(Pool pool) {
    return List.of(
        pool.name(),
        pool.acquires(),
        pool.releases(),
        pool.inUse(),
        pool.peakInUse(),
        pool.created());
  }
}
