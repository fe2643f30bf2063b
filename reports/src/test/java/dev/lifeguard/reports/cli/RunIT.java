package dev.lifeguard.reports.cli;

import static dev.lifeguard.reports.fixtures.Commands.arcade;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.lifeguard.reports.cli.Workspace.Child;
import dev.lifeguard.reports.fixtures.Commands;
import dev.lifeguard.reports.fixtures.JsonTree;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class RunIT {
  @AutoClose private final Workspace here;

  RunIT(@TempDir Path folder) throws IOException {
    here = new Workspace(folder);
  }

  @Test
  void theGamesOutputAndExitCodePassThroughAndTheReportFollowsOnStderr() throws Exception {
    Child run = here.lifeguard(7, "run", "--", arcade(List.of(), "cap 9", "twice", "exit 7"));

    assertThat(run.out().lines()).containsExactly("cap 9", "twice");
    assertThat(run.err()).contains("Found 1 error", "Arcade.releaseTwice(Arcade.java:");
    assertThat(here.folder.toFile().list()).singleElement().asString().endsWith(".jfr");
  }

  @Test
  @DisabledOnOs(value = OS.WINDOWS, disabledReason = "needs a POSIX shell")
  void everyJvmThatAScriptStartsIsInTheReport() throws Exception {
    List<String> twoGames = List.of("sh", "-c", "cd /; \"$@\"; \"$@\"", "script");

    here.lifeguard(
        0,
        "run",
        "--events",
        "all",
        "-o",
        "report.json",
        "--",
        twoGames,
        arcade(List.of(), "cap 9", "take 5"));

    JsonTree report = JsonTree.parse(Files.readString(here.folder.resolve("report.json")));
    assertThat(report.at("pools/0/acquires")).isEqualTo(10);
    assertThat(report.at("runs/1/events")).isEqualTo("all");
  }

  @Test
  @DisabledOnOs(value = OS.WINDOWS, disabledReason = "needs signals")
  void whenToldToStopItStopsTheGameAndStillReports() throws Exception {
    Child run =
        here.start(Commands.lifeguard("run", "--", arcade(List.of(), "cap 9", "take 5", "listen")));
    run.awaitOut("listening");

    run.process().toHandle().destroy();

    assertThat(run.awaitExit(143).err())
        .contains("No faults found in 1 object pool.", "5 acquires");
  }

  @Test
  @DisabledOnOs(value = OS.WINDOWS, disabledReason = "needs a POSIX shell")
  void aGameThatOutlivesItsLauncherIsWaitedFor() throws Exception {
    String script = "exec 3<&0; \"$@\" <&3 & until [ -e leave ]; do sleep 0.1; done";
    Child run =
        here.start(
            Commands.lifeguard(
                "run", "--", "sh", "-c", script, "launcher", arcade(List.of(), "cap 9", "listen")));
    run.awaitOut("listening");

    Files.createFile(here.folder.resolve("leave"));
    await().untilAsserted(() -> assertThat(run.err()).contains("Waiting for process"));
    run.play("take 8");
    run.endInput();

    assertThat(run.awaitExit(0).err()).contains("No faults found in 1 object pool.", "8 acquires");
  }

  @Test
  void aCommandWithoutPoolsIsNotCalledHealthy() throws Exception {
    assertThat(here.lifeguard(0, "run", "--", arcade(List.of())).err())
        .contains("No pool was watched")
        .doesNotContain("No faults");
  }

  @Test
  void aMissingProgramOrABadOptionIsBadUsage() throws Exception {
    assertThat(here.lifeguard(2, "run", "--", "no-such-game").err())
        .hasLineCount(1)
        .contains("no-such-game");
    assertThat(here.lifeguard(2, "run", "--level", "strcit", "--", arcade(List.of())).err())
        .contains("strcit");
  }
}
