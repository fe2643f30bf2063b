package dev.lifeguard.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.example.faults.Mixups;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** What the agent prints while the fishing game is played, and as it ends. */
class ConsoleIT {
  @Test
  void aLeakIsPrintedWhileTheGameRunsAndIsThenInTheFile() {
    try (Running game = Game.fishing().args("--frames", "2000000000", "--fault", "leak").start()) {
      game.awaitOutput("[lifeguard] leak: ");
      Run killed = game.kill();

      assertThat(killed.stderr()).contains("from Bullets.pool (Bullets.java:", "acquired at");
      assertThat(killed.report().findings("leak")).hasSize(1);
    }
  }

  @Test
  void theLastLinesSayWhatWasFoundAndABaselineSilencesIt() {
    Run first = play("leak").run().succeeded();
    assertThat(first.stderr())
        .containsOnlyOnce("[lifeguard] leak: ")
        .containsPattern(
            "Found 1 error:\n    leak of Bullet at \\S+: [\\d,]+ objects\n  To see the report: ")
        .containsPattern("java -jar lifeguard.jar report .*" + first.recording().getFileName());
    Path baseline = first.folder().resolve("baseline.yaml");
    Cli.run("report", first.recording().toString(), "-o", baseline.toString()).succeeded();

    assertThat(play("leak").options("baseline=" + baseline).run().succeeded().stderr())
        .doesNotContain("leak:", "leak of")
        .contains("No new faults found.", "accepts 1 known finding", "report --baseline ");
  }

  @Test
  void anEntryWrittenByHandSilencesOnlyItsOwnFault() {
    Run run =
        Game.of(Mixups.class)
            .file(
                "known.yaml",
                "accepted:\r\n- kind: double-acquire\r\n  at: Mixups.handOutTwice\r\n")
            .options("baseline=known.yaml")
            .run()
            .succeeded();

    assertThat(run.stderr())
        .doesNotContain("double-acquire")
        .contains("[lifeguard] wrong-pool", "new warning");
    assertThat(run.report().findings("double-acquire")).hasSize(1);
  }

  @Test
  void aBadBaselineStopsTheLaunch() {
    Run run =
        play("leak")
            .file("known.yaml", "accepted:\n- kind: laek\n")
            .options("baseline=known.yaml")
            .run();

    assertThat(run.exitCode()).isEqualTo(2);
    assertThat(run.stdout()).isEmpty();
    assertThat(run.stderr()).hasLineCount(1).contains("known.yaml, line 2", "Did you mean 'leak'?");
  }

  private static Game play(String fault) {
    return Game.fishing().args("--frames", "10000", "--fault", fault);
  }
}
