package dev.lifeguard.e2e.safety;

import static org.assertj.core.api.Assertions.assertThat;

import com.example.safety.Introspection;
import dev.lifeguard.e2e.Cli;
import dev.lifeguard.e2e.Game;
import dev.lifeguard.e2e.Run;
import dev.lifeguard.e2e.Running;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The fields that the agent adds do not show, and a game's class loader is left alone. */
class ReflectionIT {
  @ParameterizedTest
  @ValueSource(strings = {"level=standard", "level=strict,quarantine=true"})
  void theGameSeesItsOwnFieldsAndItsLoaderIsNeitherCalledNorKept(String options) {
    Run run = Checks.sameAsUnwatched(() -> Game.of(Introspection.class).options(options));

    assertThat(run.stdout()).contains("[laps]", "mod unloaded: true").doesNotContain("called");
    assertThat(run.stderr()).contains("double-release");
  }

  @Test
  void theFieldsStayHiddenAfterADetach() {
    try (Running game = Game.of(Introspection.class).options("level=strict").args("wait").start()) {
      Cli.run("detach", Long.toString(game.awaitOutput("waiting").pid())).succeeded();

      assertThat(game.send("").awaitExit().succeeded().stdout())
          .endsWith("waiting\n[SEEN_BY_INITIALISER, damage]\nmod unloaded: true\n");
    }
  }
}
