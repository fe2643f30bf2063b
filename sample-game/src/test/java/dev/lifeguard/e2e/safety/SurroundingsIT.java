package dev.lifeguard.e2e.safety;

import static dev.lifeguard.e2e.safety.Checks.hasSkirmishes;
import static dev.lifeguard.e2e.safety.Checks.playedAndWatched;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.example.safety.Crowd;
import com.example.safety.Deaths;
import com.example.safety.Mods;
import com.example.safety.Respawn;
import com.example.safety.Secretive;
import com.example.safety.Skirmish;
import com.example.safety.Toolsmith;
import dev.lifeguard.e2e.Build;
import dev.lifeguard.e2e.Game;
import dev.lifeguard.e2e.Jdk;
import dev.lifeguard.e2e.Report;
import dev.lifeguard.e2e.Report.Pool;
import dev.lifeguard.e2e.Run;
import dev.lifeguard.e2e.Running;
import java.io.File;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SurroundingsIT {

  @Test
  void itWorksInIsolatedChildFirstAndBundleClassLoaders() {
    Run run = Game.of(Mods.class).run().succeeded();

    assertThat(Checks.notOurs(run)).isEmpty();
    hasSkirmishes(run.report(), 3);
  }

  @Test
  void itWorksOnTheModulePath() throws IOException {
    Path module = Javac.source("module-info.java", "module game { requires gdx; }");
    Path classes = Javac.compile("-p", Javac.GDX, module, Javac.source(Skirmish.class));

    playedAndWatched(
        Game.of("--module=game/" + Skirmish.class.getName(), List.of())
            .flags("-p", classes + File.pathSeparator + Javac.GDX)
            .run());
  }

  @Test
  void shortLivedVirtualThreadsAreCountedExactlyAndForgotten() {
    Run run =
        Game.of(Crowd.class)
            .on(Jdk.atLeast(21))
            .flags("-Xmx32m")
            .within(Duration.ofSeconds(60))
            .args("300000")
            .run()
            .succeeded();
    Report report = run.report();

    assertThat(report.onlyPool())
        .extracting(Pool::acquires, Pool::releases, Pool::inUse)
        .containsExactly(300_000L, 300_000L, 0L);
    assertThat(report.onlyPool().peakInUse()).isBetween(1L, 200L);
    assertThat(report.faults()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "17, -XX:+UseZGC -XX:+DisableExplicitGC",
    "17, -XX:+UseSerialGC -XX:-UseCompressedOops",
    "17, -XX:+UseParallelGC",
    "25, -XX:+UseCompactObjectHeaders"
  })
  void itFindsALeakWithAnyCollectorAndLayout(int java, String flags) {
    Report report =
        Game.fishing()
            .on(Jdk.atLeast(java))
            .flags(flags.split(" ", -1))
            .flags("-Xmx128m")
            .args("--frames", "10000", "--fault", "leak")
            .report();

    assertThat(report.onlyFault("leak").at().file()).endsWith(".java");
  }

  @Test
  void jacocoMeasuresTheSameBeforeUsAndAfter() throws IOException {
    String jacoco =
        "-javaagent:"
            + Build.library("org.jacoco.agent-0.8.16-runtime")
            + "=includes=com.*,sessionid=s";
    Run alone = Game.of(Skirmish.class).flags(jacoco).withoutAgent().run().succeeded();

    for (Game game :
        List.of(Game.of(Skirmish.class).flags(jacoco), Game.of(Skirmish.class).lateFlags(jacoco))) {
      Run run = game.run();
      playedAndWatched(run);
      assertThat(coverage(run)).isNotEmpty().isEqualTo(coverage(alone));
    }
  }

  @Test
  void anotherRecordingKeepsItsSecretsAndOursHasNone() throws IOException {
    List<String> secrets =
        List.of(
            "environment-secret", "property-secret", "argument-secret-long-enough-to-be-pooled");
    Path folder = Build.newFolder("company");
    Files.createDirectory(folder.resolve("theirs"));
    Game game =
        Game.of(Secretive.class)
            .flags("-Dtoken=" + secrets.get(1), "-Xlog:jfr+startup=off")
            .flags("-XX:StartFlightRecording:filename=theirs/all.jfr")
            .environment("TOKEN", secrets.get(0))
            .args(secrets.get(2))
            .in(folder);
    Run run = game.run();

    playedAndWatched(run);
    assertThat(Files.readString(folder.resolve("theirs/all.jfr"), ISO_8859_1)).contains(secrets);
    String ours = Files.readString(run.recording(), ISO_8859_1);
    assertThat(secrets).noneMatch(ours::contains);
    assertThat(jfr(folder, "print", "--events", "lifeguard.*", run.recording().toString()))
        .contains("lifeguard.Removed", "double-release");
    assertThat(jfr(folder, "print", "--events", "InitialSystemProperty", "theirs/all.jfr"))
        .contains(secrets.get(1));
  }

  @Test
  void aGameKeepsItsOwnByteBuddyAndAsm() {
    hasSkirmishes(Checks.sameAsUnwatched(() -> Game.of(Toolsmith.class)).report(), 1);
  }

  @Test
  void aRenamedCopyInAnOddFolderWorksAndCountsOnceBesideTheOriginal() throws IOException {
    boolean accents =
        Charset.forName(System.getProperty("sun.jnu.encoding")).newEncoder().canEncode('é');
    Path folder = Build.newFolder(accents ? "mes jeux préférés 100%" : "my games #1 100%");
    Path copy = Files.copy(Build.AGENT, folder.resolve("a tool+.jar"));

    Run run =
        Game.of(Skirmish.class).agent(copy).lateFlags("-javaagent:" + Build.AGENT).in(folder).run();

    playedAndWatched(run);
    assertThat(Checks.messages(run)).hasSize(1);
  }

  @Test
  void theRecordingThatRemainsIsThatOfTheGameAndNotOfItsLauncher() {
    Run run = Game.of(Respawn.class).options("file=game.jfr").run();

    playedAndWatched(run);
    assertThat(run.stderr()).endsWith("which launched another. Recording: game.jfr\n");
  }

  @Test
  void itOpensNoPort() throws IOException {
    assumeTrue(Files.isDirectory(Path.of("/proc/self/fd")), "Needs Linux, to list open sockets");
    try (Running game = Game.of(Deaths.class).args("wait").start()) {
      Path process = Path.of("/proc", Long.toString(game.awaitOutput("played").pid()));
      List<String> open = new ArrayList<>();
      for (File descriptor : process.resolve("fd").toFile().listFiles()) {
        open.add(linkOf(descriptor.toPath()));
      }

      assertThat(open).anyMatch(name -> name.endsWith(".jfr"));
      for (String table : List.of("tcp", "tcp6", "udp", "udp6")) {
        Path sockets = process.resolve("net").resolve(table);
        for (String row : Files.exists(sockets) ? Files.readAllLines(sockets) : List.<String>of()) {
          String socket = "socket:[" + row.strip().split(" +", -1)[9] + "]";
          assertThat(open).noneMatch(name -> name.endsWith(socket));
        }
      }
    }
  }

  private static String linkOf(Path descriptor) {
    try {
      return Files.readSymbolicLink(descriptor).toString();
    } catch (IOException closedMeanwhile) {
      return "";
    }
  }

  /** What follows the header and the session's times. */
  private static byte[] coverage(Run run) throws IOException {
    byte[] bytes = Files.readAllBytes(run.folder().resolve("jacoco.exec"));
    return Arrays.copyOfRange(bytes, 25, bytes.length);
  }

  private static String jfr(Path folder, String... arguments) {
    List<String> command = new ArrayList<>(List.of(Jdk.own().tool("jfr")));
    command.addAll(List.of(arguments));
    return Running.start(command, folder, Running.DEFAULT_LIMIT).awaitExit().succeeded().stdout();
  }
}
