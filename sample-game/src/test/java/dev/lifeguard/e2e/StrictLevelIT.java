package dev.lifeguard.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.example.strict.Frames;
import com.example.strict.SoundHabits;
import com.example.strict.Unchanged;
import dev.lifeguard.e2e.Report.Finding;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The strict level leaves a healthy game alone, and says what it could not check. */
class StrictLevelIT {
  private static final String STRICT = "level=strict";

  @ParameterizedTest
  @CsvSource({"gdx-1.9.10, true", "gdx-1.13.1, false", "gdx-1.14.2, true"})
  void soundHabitsComeOutClean(String gdx, boolean quarantine) {
    Report report =
        Game.of(SoundHabits.class)
            .with(gdx)
            .file("pools.yaml", SoundHabits.POOLS)
            .options(STRICT, "pools=pools.yaml", "quarantine=" + quarantine)
            .report();

    assertThat(report.faults()).isEmpty();
    for (Class<?> type : SoundHabits.class.getClasses()) {
      assertThat(report.about(type).onlyPool().releases()).as("%s", type).isGreaterThan(100);
    }
  }

  @Test
  void exceptionsSaveFilesAndCollectionAreAsWithoutTheAgent() {
    Run bare = Game.of(Unchanged.class).withoutAgent().run().succeeded();
    Run strict = Game.of(Unchanged.class).options(STRICT).run().succeeded();

    assertThat(strict.stdout())
        .isEqualTo(bare.stdout())
        .contains(
            "because \"saved.target\" is null", "[true, true, true, true, true, true, true, true]");
  }

  @Test
  void theHealthyFishingGameIsCleanAndPlaysAndCountsTheSameInQuarantine() {
    Run bare = fishing().withoutAgent().run();
    Run strict = fishing().options(STRICT).run().succeeded();
    Run delayed = fishing().options(STRICT, "quarantine=true").run().succeeded();
    Report plain = strict.report();
    Report quarantined = delayed.report();

    assertThat(strict.stdout()).isEqualTo(bare.stdout());
    assertThat(delayed.stdout().lines().limit(2))
        .isEqualTo(bare.stdout().lines().limit(2).toList());
    assertThat(plain.faults()).isEmpty();
    assertThat(quarantined.faults()).isEmpty();
    assertThat(QuarantineIT.counts(quarantined)).hasSize(6).isEqualTo(QuarantineIT.counts(plain));
  }

  private static Game fishing() {
    return Game.fishing().args("--frames", "20000");
  }

  @ParameterizedTest
  @CsvSource({"use-after-release, worth, Sea.java", "stale-state, charged, Bullet.java"})
  void eachOfTheFishingGamesFaultsGivesItsOneFinding(String kind, String field, String file) {
    Report report =
        Game.fishing().args("--frames", "5000", "--fault", kind).options(STRICT).report();

    assertThat(report.onlyFault(kind).field()).isEqualTo(field);
    assertThat(report.onlyFault().at().file()).isEqualTo(file);
  }

  @Test
  void theFishingGamesLeakWasLastUsedWithinTwoLinesOfTheMissingRelease() throws IOException {
    List<String> source =
        Files.readAllLines(Path.of("src/main/java/dev/lifeguard/fishing/Bullets.java"));
    int missing =
        1
            + source.indexOf(
                source.stream()
                    .filter(line -> line.contains("never released"))
                    .findFirst()
                    .orElseThrow());
    Line lastUse =
        Game.fishing()
            .args("--frames", "5000", "--fault", "leak")
            .options(STRICT)
            .report()
            .onlyFault("leak")
            .lastUsedAt();

    assertThat(lastUse.file()).isEqualTo("Bullets.java");
    assertThat(lastUse.line()).isBetween(missing - 2, missing);
  }

  @Test
  void aMethodThatWouldNoLongerBeCompiledIsLeftAsItIsAndNamed() {
    String source =
        "public class Long { int x; public static void main(String[] args) { Long it = new Long();"
            + "it.x++;".repeat(700)
            + "System.out.print(it.x); } }";
    Game game = Game.ofSource(Path.of("Long.java")).file("Long.java", source);
    Run run = game.options(STRICT).run().succeeded();

    assertThat(run.stdout()).isEqualTo("700");
    assertThat(run.report().json().get("notes").toString())
        .contains("Long.main is too large for the strict level");
  }

  @Test
  void bothFaultsAreFoundAfterEachAttachToARunningGame() {
    try (Running game = Game.of(Frames.class).withoutAgent().start()) {
      String pid = Long.toString(game.awaitOutput("frame 0").pid());
      for (int frame : List.of(1, 2)) {
        Path file = game.folder().resolve(frame + ".jfr");
        Cli.run("attach", pid, "--file", file.toString(), "--level", "strict").succeeded();
        game.send("").awaitOutput("frame " + frame);
        Cli.run("detach", pid).succeeded();
        Report report = Cli.report(file);

        assertThat(report.faults())
            .extracting(Finding::field, Finding::at)
            .containsExactlyInAnyOrder(
                tuple("damage", Line.marked(Frames.class, "idle")),
                tuple("position.x", Line.marked(Frames.class, "stale")));
        assertThat(report.json().get("notes").toString()).contains("already running");
      }
      game.send("quit").awaitExit().succeeded();
    }
  }
}
