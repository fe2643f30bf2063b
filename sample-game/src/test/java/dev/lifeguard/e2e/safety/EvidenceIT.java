package dev.lifeguard.e2e.safety;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.example.safety.Deaths;
import com.example.safety.Healthy;
import com.example.safety.LastWords;
import com.example.safety.Respawn;
import com.example.safety.Skirmish;
import dev.lifeguard.e2e.Build;
import dev.lifeguard.e2e.Cli;
import dev.lifeguard.e2e.Game;
import dev.lifeguard.e2e.Jdk;
import dev.lifeguard.e2e.Report;
import dev.lifeguard.e2e.Run;
import dev.lifeguard.e2e.Running;
import java.io.File;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import jdk.jfr.consumer.RecordedEvent;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** The last line names a file that exists, holds this run, and says how the run ended. */
class EvidenceIT {
  private final Path folder = Build.newFolder("evidence");

  @Test
  void twoJvmsWithOneFileNameKeepBothRecordings() {
    try (Running first = waitingGame("file=game.jfr")) {
      Run second = Game.of(Healthy.class).in(folder).options("file=game.jfr").run().succeeded();
      Run firstRun = first.send("end").awaitExit().succeeded();

      assertThat(namedFile(firstRun)).isEqualTo(folder.resolve("game.jfr"));
      Checks.hasSkirmishes(Cli.report(namedFile(firstRun)), 1);
      assertThat(namedFile(second).getFileName()).asString().matches("game-\\d+\\.jfr");
      assertThat(Cli.report(namedFile(second)).onlyPool().releases()).isEqualTo(Skirmish.SHOTS);
    }
  }

  @Test
  void theFileIsNamedAsItIsMadeAndSurvivesTheDeletionOfItsFolderAndJfrs() throws IOException {
    Path file = Path.of("build", "game.jfr");
    Path temporary = Build.newFolder("temporary");
    try (Running game = waitingGame("file=" + file, "-Djava.io.tmpdir=" + temporary)) {
      assertThat(game.stderr()).contains("Recording to " + file + "\n");
      deleteContents(folder.toFile());
      deleteContents(temporary.toFile());
      Run run = game.send("end").awaitExit().succeeded();

      assertThat(run.stdout()).isEqualTo("played\ntold to go on\n");
      assertThat(namedFile(run)).isEqualTo(folder.resolve(file));
      Report report = Cli.report(namedFile(run));
      Checks.hasSkirmishes(report, 1);
      assertThat(Checks.isCutShort(report)).isFalse();
    }
  }

  @Test
  void aLauncherNamesTheRecordingOfTheGameThatItStarted() {
    Run run = Game.of(Respawn.class).run();

    assertThat(namedFile(run)).isEqualTo(run.recording());
    Checks.playedAndWatched(run);
  }

  @Test
  void aPathMayHoldAnyLettersAndCommas() {
    String name = "игра, 遊戲, \uD83C\uDFA3";
    assumeTrue(
        Charset.forName(System.getProperty("sun.jnu.encoding")).newEncoder().canEncode(name));
    Path file = folder.resolve(name).resolve("game.jfr");

    Run run = Game.of(Healthy.class).options("file=" + file, "maxsize=2m").run().succeeded();

    assertThat(namedFile(run)).isEqualTo(file).isNotEmptyFile();
  }

  @Test
  void whatAHookDoesIsCountedBesideAnotherRecordingWhichIsStillDumped() throws IOException {
    Files.createDirectory(folder.resolve("theirs"));
    Run run =
        Game.of(LastWords.class)
            .in(folder)
            .flags("-Xlog:jfr+startup=off", "-XX:StartFlightRecording:filename=theirs/all.jfr")
            .args("500")
            .run();

    Checks.playedAndWatched(run);
    assertThat(folder.resolve("theirs/all.jfr")).isNotEmptyFile();
  }

  @Test
  void anotherRecordingIsDumpedEvenIfAHookNeverEnds() throws IOException {
    Path theirs = Files.createDirectory(folder.resolve("theirs")).resolve("all.jfr");
    Game hanging =
        Game.of(LastWords.class)
            .in(folder)
            .flags("-XX:StartFlightRecording:filename=" + theirs)
            .args("3600000");

    try (Running game = hanging.start()) {
      game.awaitOutput("shutdown hooks were still running");
      await()
          .atMost(Running.DEFAULT_LIMIT)
          .untilAsserted(() -> assertThat(theirs).isNotEmptyFile());
    }
  }

  @Test
  void aGameThatDiesOfOutOfMemorySaysSo() {
    Run run = Game.of(Deaths.class).flags("-Xmx24m").args("starve").run();

    assertThat(run.stderr()).contains("[lifeguard] The game died of an OutOfMemoryError. 1 pool");
    assertThat(lastRunEvent(run).getString("ending")).isEqualTo("out-of-memory");
  }

  @Test
  void aRecordingThatSomeoneElseStopsFailsTheCheck() {
    try (Running game = Game.of(Healthy.class).in(folder).args("wait").start()) {
      game.awaitOutput("Recording to");
      String pid = Long.toString(game.pid());
      run(Jdk.own().tool("jcmd"), pid, "JFR.stop", "name=Lifeguard");
      Run run = game.awaitOutput("someone else stopped").send("end").awaitExit().succeeded();

      assertThat(run.events("lifeguard.Run")).anyMatch(event -> event.getBoolean("stoppedEarly"));
      assertThat(Cli.run("check", run.recording().toString()).exitCode()).isEqualTo(2);
    }
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void aLauncherThatNeverShutsTheJvmDownLosesNothing() {
    assumeTrue(Files.isExecutable(Path.of("/usr/bin/cc")), "Needs a C compiler");
    Path home = Jdk.own().home();
    Path jvm = home.resolve("lib/server");
    String launcher = Build.newFolder("launcher").resolve("launcher").toString();
    String source = Build.TEST_RESOURCES.resolve("launcher.c").toString();
    run(
        "cc",
        "-o",
        launcher,
        source,
        "-I" + home + "/include",
        "-I" + home + "/include/linux",
        "-L" + jvm,
        "-Wl,-rpath," + jvm,
        "-ljvm");
    String classPath =
        Build.testClassPath().stream().map(Path::toString).collect(joining(File.pathSeparator));

    Run run =
        run(
            launcher,
            Healthy.class.getName().replace('.', '/'),
            "-Djava.class.path=" + classPath,
            "-javaagent:" + Build.AGENT);

    Report report = Cli.report(namedFile(run));
    assertThat(report.onlyPool().releases()).isEqualTo(Skirmish.SHOTS);
    assertThat(Checks.isCutShort(report)).isFalse();
    assertThat(lastRunEvent(run).getString("ending")).isEqualTo("main-returned");
  }

  @Test
  void aModularGameGetsJfrFromAnImageThatHasIt() throws IOException {
    Path image = Build.newFolder("image").resolve("jre");
    run(Jdk.own().tool("jlink"), "--add-modules=java.instrument,jdk.jfr", "--output=" + image);
    Path module = Javac.source("module-info.java", "module game { requires gdx; }");
    Path classes = Javac.compile("-p", Javac.GDX, module, Javac.source(Skirmish.class));

    Checks.playedAndWatched(
        Game.of("--module=game/" + Skirmish.class.getName(), List.of())
            .on(new Jdk(image, Jdk.own().version()))
            .flags("-p", classes + File.pathSeparator + Javac.GDX)
            .run());
  }

  private Running waitingGame(String option, String... flags) {
    return Game.of(Deaths.class)
        .in(folder)
        .flags(flags)
        .options(option)
        .args("wait")
        .start()
        .awaitOutput("played");
  }

  private Run run(String... command) {
    return Running.start(List.of(command), folder, Running.DEFAULT_LIMIT).awaitExit().succeeded();
  }

  private static void deleteContents(File folder) {
    for (File file : folder.listFiles()) {
      if (file.isDirectory()) {
        deleteContents(file);
      }
      file.delete();
    }
  }

  private static Path namedFile(Run run) {
    List<String> lines = Checks.messages(run);
    String last = lines.get(lines.size() - 1);
    assertThat(last).contains("Recording: ");
    return run.folder().resolve(last.replaceFirst(".*Recording: ", ""));
  }

  private static RecordedEvent lastRunEvent(Run run) {
    return run.events("lifeguard.Run").stream()
        .max(comparing(RecordedEvent::getStartTime))
        .orElseThrow();
  }
}
