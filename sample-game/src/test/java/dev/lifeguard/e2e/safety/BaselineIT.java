package dev.lifeguard.e2e.safety;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lifeguard.e2e.Build;
import dev.lifeguard.e2e.Cli;
import dev.lifeguard.e2e.Game;
import dev.lifeguard.e2e.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** A baseline against later versions of the game that it was written for. */
class BaselineIT {
  private static final Path FILES = Build.TEST_RESOURCES.resolve("baseline");

  /** As version 0.1.0 wrote it for the unedited game. Never write it again. */
  private static final Path LEGACY = FILES.resolve("written-by-0.1.0.json");

  private static Path original;
  private static Path baseline;

  @BeforeAll
  static void writeBaseline() throws IOException {
    original = play();
    baseline = original.resolveSibling("known.json");
    Cli.run("report", original.toString(), "-o", baseline.toString()).succeeded();
  }

  @Test
  void aBaselineOfTheFirstReleaseStillAcceptsItsFindings() {
    assertThat(check(original, LEGACY).succeeded().stdout()).contains("accepts 3 known findings");
  }

  @Test
  void knownFaultsStayAcceptedAfterCallsAreAddedAndLinesRunInAnotherOrder() throws IOException {
    Path edited =
        play(
            "// more calls", "Boat tug = boats.obtain();\nboats.free(tug);",
            "scatter(List.of(),", "scatter(List.of(gulls.obtain()),");

    assertThat(check(edited, baseline).succeeded().stdout()).contains("accepts 3 known findings");
  }

  @Test
  void aNewLeakOfTheSameSizeInThePlaceOfACuredOneFails() throws IOException {
    Path edited =
        play(
            "day % 100 != 0", "day >= 0",
            "// more calls", "\nBoat tug = boats.obtain(); if (day % 100 != 0) boats.free(tug);");

    Run check = check(edited, baseline);

    assertThat(check.exitCode()).isOne();
    assertThat(check.stdout()).contains("1 new error", "Harbour.java:29", "did not occur");
  }

  @Test
  void aDiffTellsWhatWasFixedFromWhatDidNotRun() throws IOException {
    Path edited =
        play(
            "day % 100 != 0", "day >= 0",
            "// more calls", "\n\n",
            "unload(day);", "",
            "old.forEach(gulls::free);", "gulls.free(old.get(0));");

    assertThat(Cli.run("diff", original.toString(), edited.toString()).succeeded().stdout())
        .containsPattern("fixed +leak at Harbour.sail: \\d+ of 20,000 lost before, 0 of 20,000 now")
        .containsPattern("not exercised +growth at Harbour.unload")
        .containsPattern("fixed +double-release at Harbour.scatter");
    Run back = Cli.run("diff", edited.toString(), original.toString());
    assertThat(back.exitCode()).isOne();
    assertThat(back.stdout()).startsWith("Findings: 3 new.");
  }

  /** Plays the game after replacing each odd string with the one after it. */
  private static Path play(String... edits) throws IOException {
    String source = Files.readString(FILES.resolve("Harbour.java"));
    for (int i = 0; i < edits.length; i += 2) {
      assertThat(source).contains(edits[i]);
      source = source.replace(edits[i], edits[i + 1]);
    }
    Path classes = Javac.compile(Javac.source("Harbour.java", source));
    return Game.of("Harbour", List.of(classes, Javac.GDX)).run().succeeded().recording();
  }

  private static Run check(Path recording, Path accepted) {
    return Cli.run("check", recording.toString(), "--baseline=" + accepted, "--fail-on=growth");
  }
}
