package dev.lifeguard.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lifeguard.e2e.Report.Finding;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FishingUnderTheAgentIT {

  @Test
  void theHealthyGameComesOutCleanAndSweeps() {
    Report report = playUnchanged("--frames", "60000");

    assertThat(report.faults()).isEmpty();
    assertThat(report.about("dev.lifeguard.fishing.Fish").onlyPool().swept()).isPositive();
  }

  @ParameterizedTest
  @CsvSource({
    "leak,           error,   Bullet",
    "double-release, error,   Bullet",
    "double-acquire, error,   Net",
    "wrong-pool,     warning, Particle",
    "cross-thread,   error,   Particle"
  })
  void eachFaultGivesItsOneFinding(String kind, String severity, String type) {
    Finding finding = playUnchanged("--frames", "10000", "--fault", kind).onlyFault(kind);

    assertThat(finding.severity()).isEqualTo(severity);
    assertThat(finding.type()).isEqualTo("dev.lifeguard.fishing." + type);
    assertThat(
            Build.ROOT
                .resolve("sample-game/src/main/java/dev/lifeguard/fishing")
                .resolve(finding.at().file()))
        .exists();
  }

  /** Plays with and without the agent, and requires the same output. */
  private static Report playUnchanged(String... arguments) {
    Run bare = Game.fishing().args(arguments).withoutAgent().run().succeeded();
    Run watched = Game.fishing().args(arguments).run().succeeded();

    assertThat(watched.stdout()).isNotEmpty().isEqualTo(bare.stdout());
    return watched.report();
  }
}
