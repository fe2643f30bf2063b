package dev.lifeguard.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.example.faults.ThroughALibrary;
import org.junit.jupiter.api.Test;
import org.thirdparty.Lights;

/** A finding names the game's line, and the user may say which packages that means. */
class WhoseCodeIT {
  @Test
  void codeInAClassFolderIsTheGames() {
    Report report = Game.of(ThroughALibrary.class).report();

    assertThat(report.onlyFault("double-release").at())
        .isEqualTo(Line.marked(Lights.class, "free"));
    assertThat(report.json().get("notes").toString()).doesNotContain("Only libraries' pools");
  }

  @Test
  void codeOutsideTheNamedPackagesIsALibrarys() {
    Game game = Game.of(ThroughALibrary.class).withoutAgent();
    Run run =
        Cli.command("run", "--packages", "com.example.faults,com.example.kit", "--")
            .args(game.command().toArray(String[]::new))
            .run();
    Report report = run.report();

    assertThat(report.onlyFault("double-release").at())
        .isEqualTo(Line.marked(ThroughALibrary.class, "again"));
    assertThat(report.json().get("notes").toString())
        .contains("Only libraries' pools were seen", "names com.example.kit, but");
  }
}
