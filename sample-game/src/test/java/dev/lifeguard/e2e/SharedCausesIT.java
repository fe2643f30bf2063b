package dev.lifeguard.e2e;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.example.strict.SharedCauses;
import dev.lifeguard.e2e.Report.Finding;
import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** At the strict level, one cause gives one finding, at the game's own line. */
class SharedCausesIT {
  private static Run run;
  private static Report report;

  @BeforeAll
  static void play() {
    run = Game.of(SharedCauses.class).flags("-Xss400k").options("level=strict").run().succeeded();
    report = run.report();
  }

  @Test
  void theUsesInOneMethodAreOneFindingThatListsTheOthers() {
    Finding finding = report.about(SharedCauses.Shot.class).onlyFault("use-after-release");

    assertThat(finding.at()).isEqualTo(line("Shot-first"));
    assertThat(finding.count()).isEqualTo(5);
    assertThat(report.json().toString())
        .contains(
            "Also written at " + line("Shot-written") + ". Also used at " + line("Shot-read"));
  }

  @Test
  void twoReleasesAreTwoCausesAndAnUpdateIsCalledAWrite() {
    assertThat(report.about(SharedCauses.Coin.class).faults())
        .extracting(Finding::at)
        .containsExactlyInAnyOrder(line("Coin-one"), line("Coin-other"));
    assertThat(run.stderr()).contains("worth of a Coin was written", "shine of a Coin was read");
  }

  @Test
  void subclassesThatShareTheLineAndTheFieldAreOneFinding() {
    assertThat(report.about(SharedCauses.Ship.class).faults())
        .extracting(Finding::kind, Finding::at)
        .containsExactlyInAnyOrder(
            tuple("use-after-release", line("Sprite-idle")),
            tuple("stale-state", line("Sprite-stale")));
    assertThat(report.about(SharedCauses.Rock.class).faults()).isEmpty();
    assertThat(report.json().toString())
        .contains("The same happens to Rock.", "Also stale: Rock.frame.");
  }

  @Test
  void anObjectThatALibraryStillHoldsIsOneFindingAtTheCallIntoTheLibrary() {
    Finding finding = report.about(SharedCauses.Ghost.class).onlyFault("use-after-release");

    assertThat(finding.at()).isEqualTo(line("Ghost-use"));
    assertThat(finding.summary()).startsWith("age of a Ghost was written");
    assertThat(report.json().toString()).contains("Also used at " + line("Ghost-pick"));
  }

  @Test
  void aGetterOrSetterIsNeverThePlaceAndAFactoryMakesAPart() {
    assertThat(report.about(SharedCauses.Kite.class).faults())
        .extracting(Finding::field, Finding::at, Finding::otherAt)
        .containsExactlyInAnyOrder(
            tuple("size.x", line("size-read"), line("size-write")),
            tuple("height", line("height-read"), line("height-write")));
    assertThat(report.about(SharedCauses.Target.class).onlyFault().at())
        .isEqualTo(line("Target-use"));
  }

  @Test
  void anObjectThatReleasesItselfAndReadsWhatTheResetLeavesAloneIsAWarning() {
    Finding finding = report.about(SharedCauses.Bonus.class).onlyFault("use-after-release");

    assertThat(finding.severity()).isEqualTo("warning");
    assertThat(finding.at()).isEqualTo(line("Bonus-use"));
    assertThat(report.about(SharedCauses.Bomb.class).onlyFault().severity()).isEqualTo("error");
    assertThat(report.about(SharedCauses.Listener.class).onlyFault().severity()).isEqualTo("error");
    assertThat(report.about(SharedCauses.Rival.class).onlyFault().severity()).isEqualTo("error");
  }

  @Test
  void textIsNeitherPrintedNorRecorded() throws IOException {
    assertThat(report.about(SharedCauses.Request.class).faults())
        .extracting(Finding::staleValue)
        .containsExactlyInAnyOrder(
            "a string of 13 characters",
            "a StringBuilder of 13 characters",
            "a char[] of 13 characters");
    assertThat(run.stderr() + report.json() + Files.readString(run.recording(), ISO_8859_1))
        .doesNotContain(SharedCauses.SECRET);
  }

  @Test
  void aStackOverflowThatTheGameCatchesGivesNoStrictFinding() {
    Report deep = report.about(SharedCauses.Deep.class);

    assertThat(deep.findings("use-after-release")).isEmpty();
    assertThat(deep.findings("stale-state")).isEmpty();
  }

  /** The file has the fingerprints that version 0.1.0 gave this program, which missed the part. */
  @Test
  void aBaselineFromTheFirstReleaseAcceptsTheRegroupedFindings() {
    String baseline = Build.TEST_RESOURCES.resolve("shared-causes-0.1.0.json").toString();
    Run check = Cli.run("check", run.recording().toString(), "--baseline", baseline);

    assertThat(check.stdout())
        .contains("Kite.size.x")
        .doesNotContain("error: use-after-release", "Kite.height", "Ship.frame");
  }

  private static Line line(String marker) {
    return Line.marked(SharedCauses.class, marker);
  }
}
