package dev.lifeguard.e2e.safety;

import static dev.lifeguard.e2e.safety.Checks.sameAsUnwatched;
import static org.assertj.core.api.Assertions.assertThat;

import com.example.safety.Bystander;
import com.example.safety.Exhaustion;
import com.example.safety.LastWords;
import com.example.safety.Litter;
import com.example.safety.Manners;
import com.example.safety.Nulls;
import com.example.safety.Saves;
import dev.lifeguard.e2e.Game;
import dev.lifeguard.e2e.Line;
import dev.lifeguard.e2e.Report;
import dev.lifeguard.e2e.Report.Finding;
import dev.lifeguard.e2e.Report.Pool;
import dev.lifeguard.e2e.Run;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class UnharmedIT {

  @ParameterizedTest
  @ValueSource(strings = {"level=standard", "level=strict"})
  void aGameNoticesNothingAndCannotShakeTheAgentOff(String level) {
    Run run = sameAsUnwatched(() -> Game.of(Manners.class).options(level));
    Report report = run.report();

    assertThat(run.exitCode()).isEqualTo(Manners.EXIT_CODE);
    assertThat(run.stdout()).doesNotContain("called");
    assertThat(run.stderr()).contains("double-release");
    assertThat(Checks.isCutShort(report)).isFalse();
    assertThat(report.about(Manners.Touchy.class).faults())
        .extracting(Finding::at)
        .containsExactlyInAnyOrder(
            Line.marked(Manners.class, "again"), Line.marked(Manners.class, "third"));
    Report cloned = report.about(Manners.Sheep.class);
    // It does clone an idle object, as the strict level rightly says.
    assertThat(cloned.faults()).allMatch(fault -> fault.kind().equals("use-after-release"));
    assertThat(cloned.onlyPool())
        .extracting(Pool::acquires, Pool::releases, Pool::inUse)
        .containsExactly(3L, 3L, 2L);
  }

  @ParameterizedTest
  @CsvSource({"-g, standard", "'-g:source,lines', standard", "'-g:source,lines', strict"})
  void theJvmsWordsForANullStayTheSame(String debugInformation, String level) {
    Path classes = Javac.compile(debugInformation, Javac.source(Nulls.class));
    String pools = "pools: [{class: com.example.safety.Nulls, acquire: take, release: give}]";

    Run run =
        sameAsUnwatched(
            () ->
                Game.of(Nulls.class.getName(), List.of(classes))
                    .file("pools.yaml", pools)
                    .options("pools=pools.yaml", "level=" + level));

    assertThat(run.stdout()).hasLineCount(7);
    assertThat(run.stderr()).contains("1 pool, 4 acquires");
  }

  @ParameterizedTest
  @ValueSource(strings = {"stack", "heap"})
  void aGameThatCatchesExhaustionPlaysOnAndIsAccusedOfNothing(String what) {
    Run run = Game.of(Exhaustion.class).flags("-Xmx24m", "-XX:+UseSerialGC").args(what).run();
    Class<?> error = what.equals("stack") ? StackOverflowError.class : OutOfMemoryError.class;

    assertThat(run.succeeded().stdout())
        .isEqualTo(("caught " + error + "\n").repeat(3) + "played\n");
    // The JVM says this under any agent, when it loads a class with no room left to call it.
    assertThat(Checks.notOurs(run))
        .allMatch(line -> line.contains("java.lang.instrument ASSERTION"));
    assertThat(Checks.messages(run)).hasSize(1);
    assertThat(run.report().faults()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"level=standard", "level=strict"})
  void saveFilesAreTheSameByteForByte(String level) {
    Run run = sameAsUnwatched(() -> Game.of(Saves.class).options(level));

    assertThat(run.succeeded().stdout()).hasLineCount(4);
    assertThat(run.stderr()).contains("3 pools, 5 acquires.");
  }

  @ParameterizedTest
  @ValueSource(strings = {"events=all", "level=strict"})
  void nothingOfTheGamesIsKeptAlive(String option) {
    Run run = Game.of(Litter.class).options(option).run().succeeded();

    assertThat(run.stdout()).hasLineCount(6).doesNotContain("is kept");
    assertThat(run.stderr()).contains("3 pools, 1,003 acquires");
  }

  @Test
  void aClassThatOnlySharesAJdkInterfaceWithPooledObjectsGetsNoField() {
    assertThat(Game.of(Bystander.class).run().succeeded().stdout().strip()).isEqualTo("[]");
  }

  @Test
  void whatAShutdownHookDoesIsCounted() {
    Checks.playedAndWatched(Game.of(LastWords.class).args("500").run());
  }
}
