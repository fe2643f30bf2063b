package dev.lifeguard.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.example.described.Gaps;
import dev.lifeguard.e2e.Report.Finding;
import dev.lifeguard.e2e.Report.Pool;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class DescriptionGapsIT {
  private static Run run;
  private static Report report;

  @BeforeAll
  static void play() {
    Game game = Game.of(Gaps.class).file("pools.yaml", Gaps.POOLS_FILE);
    run = game.options("pools=pools.yaml").run().succeeded();
    report = run.report();
  }

  @Test
  void theElementsOfJdkCollectionsAreReleased() {
    assertCleanAndBalanced(Gaps.InJdkCollection.class, 5);
    assertThat(notes()).doesNotContain("InJdkCollection");
  }

  @Test
  void theGamesOwnCollectionIsNeverCalled() {
    assertThat(run.stdout()).isEqualTo("calls to the bag: 2\n");
    assertCleanAndBalanced(Gaps.InGamesCollection.class, 3);
    assertThat(notes()).containsPattern("InGamesCollection[^\"]*cannot be read safely");
  }

  @Test
  void aReleaseThatTheFileLeavesOutGetsANoteThatNamesIt() {
    assertCleanAndBalanced(Gaps.Missed.class, 11);
    assertCleanAndBalanced(Gaps.Rewound.class, 11);
    assertThat(notes()).contains("HalfDescribed.giveAll takes", "Rewinding.endFrame takes");
  }

  @Test
  void aDoubleAcquireAfterThreadsTookTurnsIsNoRaceAndHidesNothing() {
    assertThat(report.about(Gaps.Peeked.class).faults())
        .extracting(Finding::kind, Finding::at)
        .containsExactlyInAnyOrder(
            tuple("double-acquire", Line.marked(Gaps.class, "twice")),
            tuple("double-release", Line.marked(Gaps.class, "again")));
  }

  @Test
  void aMistypedAcquireGetsANoteAndMakesNoReleaseAFault() {
    String mistyped = Gaps.POOLS_FILE.replace("acquire: take", "acquire: Take");
    Report without =
        Game.of(Gaps.class).file("pools.yaml", mistyped).options("pools=pools.yaml").report();

    assertThat(without.faults()).isEmpty();
    assertThat(without.json().get("notes").toString())
        .contains("matched nothing for Take", "no method matches its acquire");
  }

  private static void assertCleanAndBalanced(Class<?> type, long acquires) {
    assertThat(report.about(type).faults()).isEmpty();
    assertThat(report.about(type).onlyPool())
        .extracting(Pool::acquires, Pool::releases, Pool::inUse)
        .containsExactly(acquires, acquires, 0L);
  }

  private static String notes() {
    return report.json().get("notes").toString();
  }
}
