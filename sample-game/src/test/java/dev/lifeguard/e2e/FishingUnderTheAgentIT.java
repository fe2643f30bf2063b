package dev.lifeguard.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lifeguard.e2e.Report.Finding;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FishingUnderTheAgentIT {
  private static final Path SOURCES =
      Build.ROOT.resolve("sample-game/src/main/java/dev/lifeguard/fishing");

  @Test
  void theHealthyGameComesOutCleanAndSweeps() {
    Report report = playUnchanged("--frames", "60000");

    assertThat(report.faults()).isEmpty();
    assertThat(report.about("dev.lifeguard.fishing.Fish").onlyPool().swept()).isPositive();
  }

  @ParameterizedTest
  @CsvSource({
    "leak,           error,   Bullet,   pool.acquire(",
    "double-release, error,   Bullet,   pool.release(spent",
    "double-acquire, error,   Net,      pool.take(",
    "wrong-pool,     warning, Particle, bubbles).release(",
    "cross-thread,   error,   Particle, bubbles.acquire(Look.POP"
  })
  void eachFaultGivesItsOneFinding(String kind, String severity, String type, String code)
      throws IOException {
    Finding finding = playUnchanged("--frames", "10000", "--fault", kind).onlyFault(kind);
    List<String> source = Files.readAllLines(SOURCES.resolve(finding.at().file()));

    assertThat(finding.severity()).isEqualTo(severity);
    assertThat(finding.type()).isEqualTo("dev.lifeguard.fishing." + type);
    assertThat(source.get(finding.at().line() - 1)).contains(code);
  }

  /**
   * Users' baselines hold fingerprints, so neither a new release nor a moved line may change one.
   */
  @Test
  void aFindingKeepsTheFingerprintThatStoredBaselinesHave() {
    Run run = Game.fishing().args("--frames", "600", "--fault", "double-release").run().succeeded();

    assertThat(run.events("lifeguard.FindingDetails"))
        .filteredOn(event -> event.getString("kind").equals("double-release"))
        .extracting(
            event -> event.getString("legacyFingerprint") + " " + event.getString("fingerprint"))
        .containsOnly("3bec4b7d682612ca dfef2719e61fc8be");
  }

  @Test
  void aPoolIsSampledFromItsCreationAlthoughJfrStartsLater() {
    Run run = Game.fishing().args("--frames", "600", "--fault", "oversized").run().succeeded();
    int bullets =
        run.events("lifeguard.PoolStatistics").stream()
            .filter(event -> event.getString("type").endsWith(".Bullet"))
            .findFirst()
            .orElseThrow()
            .getInt("poolId");

    assertThat(run.events("lifeguard.PoolSample"))
        .filteredOn(event -> event.getInt("poolId") == bullets)
        .extracting(
            event ->
                List.of(
                    event.getDouble("created"), event.getDouble("inUse"), event.getDouble("idle")))
        .contains(List.of(0.0, 0.0, 0.0), List.of(4000.0, 1.0, 3999.0));
  }

  /** Plays with and without the agent, and requires the same output. */
  private static Report playUnchanged(String... arguments) {
    Run bare = Game.fishing().args(arguments).withoutAgent().run().succeeded();
    Run watched = Game.fishing().args(arguments).run().succeeded();

    assertThat(watched.stdout()).isNotEmpty().isEqualTo(bare.stdout());
    return watched.report();
  }
}
