package dev.lifeguard.e2e.safety;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.example.safety.Hog;
import com.example.safety.Skirmish;
import dev.lifeguard.e2e.Build;
import dev.lifeguard.e2e.Game;
import dev.lifeguard.e2e.Jdk;
import dev.lifeguard.e2e.Run;
import dev.lifeguard.e2e.Running;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Whatever goes wrong for the agent costs the game one line on stderr. */
class TroubleIT {
  /** Runs a command in a file system of its own, in which {@code disk} holds 40 MB. */
  private static final List<String> WITH_SMALL_DISK =
      List.of(
          "unshare",
          "--map-root-user",
          "--mount",
          "sh",
          "-c",
          "mkdir disk && mount -t tmpfs -o size=40m tmpfs disk && exec \"$@\"",
          "sh");

  @ParameterizedTest
  @ValueSource(ints = {9, 17})
  void anOldJava(int olderThan) throws IOException {
    Jdk old = Jdk.olderThan(olderThan);

    costsOneLine(hello().on(old).run(), "Java 17 or newer is needed");
  }

  @Test
  void aRuntimeWithoutJfrEvenIfTheAgentIsGivenTwice() throws IOException {
    Game game = hello().flags("--limit-modules=java.instrument", "-javaagent:" + Build.AGENT);

    costsOneLine(game.run(), "lacks the module jdk.jfr");
  }

  @Test
  void aRuntimeWithJustTheTwoModulesIsEnough() {
    Checks.playedAndWatched(
        Game.of(Skirmish.class).flags("--limit-modules=java.instrument,jdk.jfr").run());
  }

  @ParameterizedTest
  @ValueSource(strings = {"taken/game.jfr", "."})
  void anUnwritableFile(String file) {
    Run run = Game.of(Skirmish.class).file("taken", "by a file").options("file=" + file).run();

    costsOneLine(run, "Cannot write");
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void aLimitOnTheSizeOfFiles() {
    List<String> limited = List.of("sh", "-c", "ulimit -f 100 && exec \"$@\"", "sh");

    costsOneLine(
        start(limited, Game.of(Skirmish.class).command()).awaitExit(), "cannot be written");
  }

  @ParameterizedTest
  @EnabledOnOs(OS.LINUX)
  @CsvSource({"., disk/game.jfr", "disk, game.jfr"})
  void aDiskThatFillsUpInMidGame(String temporary, String file) {
    assumeTrue(
        start(WITH_SMALL_DISK, List.of("true")).awaitExit().exitCode() == 0,
        "Needs the right to mount a small disk");
    Game hog =
        Game.of(Hog.class)
            .flags("-Djava.io.tmpdir=" + temporary)
            .options("file=" + file)
            .args("disk/hog");

    try (Running game = start(WITH_SMALL_DISK, hog.command())) {
      Run run = game.awaitOutput("Cannot write").awaitOutput("full\n").send("stop").awaitExit();

      assertThat(run.succeeded().stdout()).isEqualTo("played\nfull\nplayed on\n");
      assertThat(Checks.messages(run)).hasSize(1);
      assertThat(Checks.notOurs(run)).isEmpty();
    }
  }

  @ParameterizedTest
  @CsvSource({
    "catalog/PoolCatalog, Could not start",
    "record/file/SecretRedactor, Stopped watching",
    "judge/Finding$Line, Stopped watching",
    "judge/leak/LeakFindings, Stopped watching"
  })
  void anErrorInsideTheAgent(String missingClass, String message) throws IOException {
    Path damaged = Files.copy(Build.AGENT, Build.newFolder("damaged").resolve("agent.jar"));
    try (FileSystem jar = FileSystems.newFileSystem(damaged)) {
      Files.delete(jar.getPath("dev/lifeguard/agent/" + missingClass + ".class"));
    }

    costsOneLine(Game.of(Skirmish.class).agent(damaged).run(), message);
  }

  @ParameterizedTest
  @CsvSource({"levle=strict, Did you mean 'level'?", "pools=missing.yaml, missing.yaml"})
  void aMistakeInTheOptionsStopsTheLaunch(String option, String message) {
    Run run = Game.of(Skirmish.class).options(option).run();

    assertThat(run.exitCode()).isEqualTo(2);
    assertThat(run.stdout()).isEmpty();
    assertThat(run.stderr()).hasLineCount(1).contains(message);
    assertThat(run.folder()).isEmptyDirectory();
  }

  private static void costsOneLine(Run run, String message) {
    assertThat(run.succeeded().stdout()).isEqualTo("played\n");
    assertThat(Checks.notOurs(run)).isEmpty();
    assertThat(Checks.messages(run))
        .singleElement()
        .asString()
        .contains(message, "The game runs on");
  }

  private static Game hello() throws IOException {
    String text =
        "class Hello { public static void main(String[] a) { System.out.println(\"played\"); } }";
    return Game.of(
        "Hello", List.of(Javac.compile("--release=8", Javac.source("Hello.java", text))));
  }

  private static Running start(List<String> wrapper, List<String> wrapped) {
    List<String> command = new ArrayList<>(wrapper);
    command.addAll(wrapped);
    return Running.start(command, Build.newFolder("wrapped"), Running.DEFAULT_LIMIT);
  }
}
