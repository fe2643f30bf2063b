package dev.lifeguard.e2e.safety;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.example.safety.Deaths;
import com.example.safety.Skirmish;
import dev.lifeguard.e2e.Build;
import dev.lifeguard.e2e.Cli;
import dev.lifeguard.e2e.Game;
import dev.lifeguard.e2e.Report;
import dev.lifeguard.e2e.Run;
import dev.lifeguard.e2e.Running;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import jdk.jfr.consumer.RecordingFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SuddenDeathIT {
  private final Path folder = Build.newFolder("death");
  private final Path file = folder.resolve("game.jfr");
  private final File temporary = Build.newFolder("temporary").toFile();

  @ParameterizedTest
  @CsvSource({
    "halt, -Xmx32m",
    "crash, -XX:-CreateCoredumpOnCrash",
    "starve, -Xmx24m -XX:+UseSerialGC",
    "starve, -Xmx24m -XX:+ExitOnOutOfMemoryError"
  })
  void aFaultFromTheLastInstantIsInTheFile(String death, String flags) throws IOException {
    Run run = game(Deaths.class).flags(flags.split(" ", -1)).args(death).run();

    assertThat(run.exitCode()).isNotZero();
    assertThat(run.stdout()).startsWith("played\n").doesNotContain("[jfr");
    hasAllOfARunThatWasCutShort();
  }

  @Test
  void aKilledGameLeavesItsFileAndTheNextRunClearsUpAfterIt() throws IOException {
    try (Running game = game(Deaths.class).args("wait").start()) {
      game.awaitOutput("played").kill();
    }
    hasAllOfARunThatWasCutShort();
    File[] left = temporary.listFiles();
    assertThat(left).hasSize(1);
    for (File chunk : left[0].listFiles()) {
      assertThat(chunk.setLastModified(System.currentTimeMillis() - 3_600_000)).isTrue();
    }

    try (Running next = game(Deaths.class).args("wait").start()) {
      await().atMost(Running.DEFAULT_LIMIT).until(() -> !left[0].exists());
      next.send("end").awaitExit().succeeded();
    }
    assertThat(temporary).isEmptyDirectory();
  }

  @Test
  void anEarlierRunsFileIsNotTakenForThatOfARunThatDiesAtOnce() {
    game(Skirmish.class).run().succeeded();
    game(Deaths.class).args("halt-at-once").run();
    Report report = Cli.report(file);

    assertThat(Checks.isCutShort(report)).isTrue();
    assertThat(report.onlyPool().acquires()).isOne();
    assertThat(report.faults()).isEmpty();
  }

  @Test
  void aRunThatDiesAtOnceLeavesAFile() {
    game(Deaths.class).args("halt-at-once").run();

    assertThat(Cli.report(file).onlyPool().acquires()).isOne();
  }

  private void hasAllOfARunThatWasCutShort() throws IOException {
    Report report = Cli.report(file);

    Checks.hasSkirmishes(report, 1);
    assertThat(Checks.isCutShort(report)).isTrue();
    assertThat(RecordingFile.readAllEvents(file)).as("events that the JDK reads").isNotEmpty();
  }

  private Game game(Class<?> program) {
    return Game.of(program)
        .in(folder)
        .flags("-Djava.io.tmpdir=" + temporary)
        .options("file=game.jfr");
  }
}
