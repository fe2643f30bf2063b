package dev.lifeguard.reports.cli;

import static dev.lifeguard.reports.fixtures.Commands.agent;
import static dev.lifeguard.reports.fixtures.Commands.arcade;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.lifeguard.reports.cli.Workspace.Child;
import dev.lifeguard.reports.fixtures.Commands;
import dev.lifeguard.reports.fixtures.JsonTree;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class RunningGameIT {
  @AutoClose private final Workspace here;

  RunningGameIT(@TempDir Path folder) throws IOException {
    here = new Workspace(folder);
  }

  @Test
  void attachingAndDetachingAgainAndAgainCountsEachOperationOnce() throws Exception {
    Child game = listening(List.of(), "cap 100", "take 20");
    long pid = game.process().pid();
    assertThat(here.lifeguard(0, "detach", pid).out()).contains("Not attached");
    assertThat(here.lifeguard(2, "attach", pid, "--level", "strcit").err())
        .hasLineCount(1)
        .contains("strcit");

    assertThat(here.lifeguard(0, "attach", pid, "--file", "first.jfr").out())
        .contains("Attached", "first.jfr");
    assertThat(here.lifeguard(0, "attach", pid, "--file", "other.jfr").out())
        .contains("Already attached", "first.jfr");
    game.play("give 20", "bursts 30 10", "take 4");
    assertThat(here.lifeguard(0, "detach", pid).out()).contains("Detached", "first.jfr");
    game.play("give 4", "take 6");

    JsonTree first = here.report("first.jfr");
    assertThat(figures(first)).containsExactly(304, 320, 4);
    assertThat(first.at("findings")).isEqualTo(List.of());
    assertThat(first.at("cutShort")).isEqualTo(false);
    assertThat(first.at("runs/0/attached")).isEqualTo(true);

    here.lifeguard(0, "attach", pid, "--file", "second.jfr");
    game.play("give 6", "bursts 7 1");
    game.endInput();
    game.awaitExit(0);

    JsonTree second = here.report("second.jfr");
    assertThat(figures(second)).containsExactly(7, 13, 0);
    assertThat(second.at("findings")).isEqualTo(List.of());
    assertThat(here.lifeguard(0, "check", "second.jfr").out()).doesNotContain("damaged");
    assertThat(figures(here.report("first.jfr"))).containsExactly(304, 320, 4);
  }

  @Test
  void attachAndRunTakeAnyFolderName() throws Exception {
    String file = "игра, 遊戲 \uD83C\uDFA3/game.jfr";
    assumeTrue(
        Charset.forName(System.getProperty("sun.jnu.encoding")).newEncoder().canEncode(file));
    Child game = listening(List.of(), "cap 100");

    here.lifeguard(0, "attach", game.process().pid(), "--file", file);
    game.play("take 3");
    // The name is in use, so this run gets another.
    await().until(() -> Files.exists(here.folder.resolve(file)));
    Child run =
        here.lifeguard(0, "run", "--file", file, "--", arcade(List.of(), "cap 9", "take 5"));
    game.endInput();
    game.awaitExit(0);

    assertThat(run.err()).contains("5 acquires").containsPattern("game-\\d+\\.jfr");
    assertThat(here.report(file).at("pools/0/acquires")).isEqualTo(3);
  }

  @Test
  void watchFollowsTheGameUntilItEnds() throws Exception {
    Child game = listening(List.of(agent("file=live.jfr")), "cap 100");
    Child watch = here.start(Commands.lifeguard("watch", game.process().pid()));

    game.play("bursts 10 77");
    watch.awaitOut("770 acquires");
    watch.awaitOut("acquires/s");
    game.play("twice");
    watch.awaitOut("error: double-release");
    game.endInput();

    assertThat(watch.awaitExit(0).out()).contains("Remedy:").doesNotContain("\033", "partial");
  }

  @Test
  void withoutAProcessIdTheJvmsAreListed() throws Exception {
    Child usual = listening(List.of(), "cap 1");
    Child unlisted = listening(List.of("-XX:-UsePerfData"), "cap 2");

    for (String command : List.of("attach", "watch")) {
      assertThat(here.lifeguard(2, command).out())
          .contains(usual.process().pid() + "  com.example.cli.Arcade cap 1")
          .contains(unlisted.process().pid() + "  ");
    }
  }

  @Test
  void watchEndsWhenTheGameIsKilledAndTheReportSaysSo() throws Exception {
    Child game = listening(List.of(agent("file=live.jfr")), "cap 100", "take 12");
    Child watch = here.start(Commands.lifeguard("watch", game.process().pid()));
    watch.awaitOut("12 acquires");

    game.process().destroyForcibly();

    assertThat(watch.awaitExit(0).out()).contains("The run was cut short");
  }

  @Test
  void aJvmThatForbidsAttachingGetsOneLineAndIsLeftAlone() throws Exception {
    for (String flag : List.of("-XX:+DisableAttachMechanism", "-XX:-EnableDynamicAgentLoading")) {
      Child game = listening(List.of(flag));

      assertThat(here.lifeguard(2, "attach", game.process().pid()).err())
          .hasLineCount(1)
          .contains("does not allow attaching");
      game.endInput();
      assertThat(game.awaitExit(0).out()).hasLineCount(2);
    }
  }

  @Test
  @DisabledOnOs(value = OS.WINDOWS, disabledReason = "needs cat")
  void aProcessThatIsNoJvmGetsOneLineAndLivesOn() throws Exception {
    Child cat = here.start(List.of("cat"));
    long pid = cat.process().pid();

    assertThat(here.lifeguard(2, "attach", pid).err()).hasLineCount(1).contains("is not a JVM");

    cat.endInput();
    cat.awaitExit(0);
    assertThat(here.lifeguard(2, "watch", pid).err()).hasLineCount(1).contains("no process " + pid);
  }

  private Child listening(List<String> flags, String... firstMoves) throws IOException {
    String[] moves =
        Stream.concat(Stream.of(firstMoves), Stream.of("listen")).toArray(String[]::new);
    return here.start(arcade(flags, moves)).awaitOut("listening");
  }

  private static Stream<Object> figures(JsonTree report) {
    return Stream.of("acquires", "releases", "inUse").map(key -> report.at("pools/0/" + key));
  }
}
