package dev.lifeguard.agent.judge.strict;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lifeguard.agent.catalog.Site;
import dev.lifeguard.agent.ledger.strict.FieldRef;
import dev.lifeguard.agent.ledger.strict.ProbeSite;
import dev.lifeguard.agent.ledger.strict.ProbeSite.Use;
import dev.lifeguard.agent.ledger.strict.ValueLabel;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

/** Which uses of idle objects share a finding, and how that finding is worded. */
class IdleUseGroupTest {
  private final IdleUse read = use("update", 10, Use.READ, "position");

  @Test
  void usesInOneMethodShareAKeyOnlyAfterTheSameRelease() {
    IdleUse later = use("update", 12, Use.READ, "health");

    assertThat(read.groupKeys("Ship", 1, true))
        .containsAnyElementsOf(later.groupKeys("Ship", 1, true))
        .doesNotContainAnyElementsOf(later.groupKeys("Ship", 2, true))
        .doesNotContainAnyElementsOf(
            use("draw", 20, Use.READ, "health").groupKeys("Ship", 1, true));
  }

  @Test
  void typesShareAKeyOnlyThroughOneLineAndFieldOfConfirmedPools() {
    assertThat(read.groupKeys("Ship", 1, true))
        .containsAnyElementsOf(read.groupKeys("Rock", 2, true))
        .doesNotContainAnyElementsOf(read.groupKeys("Rock", 2, false))
        .doesNotContainAnyElementsOf(
            use("update", 10, Use.READ, "mass").groupKeys("Rock", 1, true));
  }

  @Test
  void aWriteBelowTheFirstReadMakesItAWrite() {
    IdleUseGroup group = groupOf(read, use("update", 10, Use.READ, "position.x"));
    assertThat(group.field).isEqualTo("position.x");
    assertThat(group.onlyReads()).isTrue();

    group.add(use("update", 10, Use.WRITE, "position.y"), "Ship");
    assertThat(group.writtenField).isEqualTo("position.y");
    assertThat(group.onlyReads()).isFalse();
  }

  @Test
  void aLongListOfOtherLinesIsCutShort() {
    IdleUseGroup group = groupOf(read);
    for (int line = 11; line <= 25; line++) {
      group.add(use("update", line, Use.READ, "health"), "Ship");
    }

    assertThat(StrictMessages.otherUses(group))
        .startsWith(" Also used at Game.java:11, ")
        .endsWith("Game.java:22 and 3 more.");
  }

  @Test
  void theUseThatTurnsAWarningIntoAnErrorIsNamed() {
    IdleUseGroup group =
        groupOf(
            new IdleUse(
                read.at(), read.cause(), read.probe(), "owner", IdleUse.Circumstance.HARMLESS));
    assertThat(group.harmless).isTrue();

    group.add(use("act", 30, Use.READ, "hit"), "Ship");
    assertThat(group.harmless).isFalse();
    assertThat(StrictMessages.otherUses(group))
        .startsWith(" It is an error because of the use of hit at Game.java:30.");
  }

  @Test
  void valuesAreShownWithoutAnyText() {
    assertThat(List.of("secret", "", 0, TimeUnit.DAYS, new byte[3]))
        .extracting(value -> StrictMessages.show(ValueLabel.of(value)))
        .containsExactly(
            "a string of 6 characters",
            "a string of 0 characters",
            "0",
            "TimeUnit.DAYS",
            "a byte[]");
  }

  private static IdleUseGroup groupOf(IdleUse... uses) {
    IdleUseGroup group = new IdleUseGroup("", uses[0]);
    for (IdleUse use : uses) {
      group.add(use, "Ship");
    }
    return group;
  }

  private static IdleUse use(String method, int line, Use kind, String path) {
    ProbeSite probe =
        new ProbeSite(
            new FieldRef("Sprite", path), kind, new ProbeSite.Method("Game", method), line, path);
    return new IdleUse(
        new Site("Game", method, "Game.java", line, "", false),
        probe,
        probe,
        path,
        IdleUse.Circumstance.ORDINARY);
  }
}
