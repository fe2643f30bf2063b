package dev.lifeguard.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.example.strict.HeldReferences;
import dev.lifeguard.e2e.Report.Finding;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A stale reference in a field is one finding, whichever methods use it. */
class HeldReferencesIT {
  private static Report report;

  @BeforeAll
  static void play() {
    report = Game.of(HeldReferences.class).options("level=strict").report();
  }

  @Test
  void aClassAndItsSuperclassShareTheFindingOfTheirField() {
    Finding finding = report.about(HeldReferences.Prey.class).onlyFault("use-after-release");

    assertThat(finding.at()).isEqualTo(Line.marked(HeldReferences.class, "Prey-first"));
    assertThat(finding.count()).isEqualTo(5);
    assertThat(finding.effect())
        .endsWith("Also used at " + Line.marked(HeldReferences.class, "Prey-second") + '.');
  }

  @ParameterizedTest
  @CsvSource({"Cargo, cart, wagon", "Blade, both, right", "Key, lock, unlock"})
  void twoFieldsOrTwoReleasesStayTwoFindings(String type, String one, String other) {
    assertThat(report.about(HeldReferences.class.getName() + '$' + type).faults())
        .extracting(Finding::at)
        .containsExactlyInAnyOrderElementsOf(
            Line.allMarked(HeldReferences.class, type + '-', one, other));
  }
}
