package dev.lifeguard.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.example.strict.ResetPlaces;
import com.example.strict.StaleFields;
import com.example.strict.StaleWording;
import dev.lifeguard.e2e.Report.Finding;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StaleStateIT {
  private static Report report;

  @BeforeAll
  static void play() {
    report = Game.of(StaleFields.class).options("level=strict").report();
  }

  @ParameterizedTest
  @CsvSource({
    "Bullet,     damage,         9,             1",
    "Timed,      unit,           TimeUnit.DAYS, TimeUnit.SECONDS",
    "Effect,     emitter.size,   2.0,           1.0",
    "Moving,     position.x,     4.0,           0.0",
    "Aimed,      position.y,     -1.5,          0.0",
    "Hooked,     listeners.size, 2,             0",
    "Loaded,     cargo.size,     1,             0",
    "Hidden,     visible,        false,         true",
    "Chained,    heading.y,      2.0,           0.0",
    "Copied,     origin.y,       2.0,           0.0",
    "Piercing,   struck.size,    1,             0",
    "Visiting,   seen.size,      1,             0",
    "Counting,   kills.size,     1,             0",
    "Shielded,   shield,         true,          false",
    "Renderable, userData,       a Touchy,      null",
    "Charged,    charged,        true,          false",
    "Arrow,      burning,        true,          false",
    "Velocity,   speed.y,        3.0,           0.0"
  })
  void theForgottenFieldIsNamedWithItsValuesAndLines(
      String type, String field, String stale, String fresh) {
    Finding finding =
        report.about(StaleFields.class.getName() + '$' + type).onlyFault("stale-state");

    assertThat(finding)
        .extracting(Finding::severity, Finding::field, Finding::staleValue, Finding::freshValue)
        .containsExactly("warning", field, stale, fresh);
    assertThat(List.of(finding.at(), finding.otherAt()))
        .isEqualTo(Line.allMarked(StaleFields.class, type + "-", "read", "write"));
  }

  @Test
  void theTextTellsTwoObjectsApartAndClaimsOnlyTheRead() {
    Report worded = Game.of(StaleWording.class).options("level=strict").report();
    Finding caption = worded.about(StaleWording.Caption.class).onlyFault("stale-state");

    assertThat(caption)
        .extracting(Finding::staleValue, Finding::freshValue)
        .containsExactly("an ArrayList", "another ArrayList");
    assertThat(caption.summary()).endsWith("where a fresh one has another ArrayList");
    assertThat(worded.about(StaleWording.Box.class).onlyFault("stale-state").effect())
        .isEqualTo(
            "What this line reads from a reused Box depends on who had it before. That matters"
                + " unless the result is overwritten or ignored.");
  }

  @Test
  void theResetIsFoundInTheObjectItsPoolOrItsFactory() {
    assertThat(Game.of(ResetPlaces.class).options("level=strict").report().faults())
        .extracting(Finding::resetAt)
        .containsExactlyInAnyOrderElementsOf(
            Line.allMarked(ResetPlaces.class, "", "Inherits", "ByPool", "ByFactory"));
  }

  @Test
  void eachUserThatReadsItCountsOnce() {
    assertThat(report.about(StaleFields.Charged.class).onlyFault().count()).isEqualTo(1_000);
  }

  @Test
  void theAccessorsOfJava8StandForTheLinesThatCallThem() {
    Path source = Build.TEST_RESOURCES.resolve("Accessors.java");
    Report old = Game.ofSource(source).flags("--source", "8").options("level=strict").report();

    assertThat(old.faults())
        .extracting(Finding::at, Finding::otherAt)
        .containsExactlyInAnyOrder(
            tuple(Line.marked(source, "idle"), null),
            tuple(Line.marked(source, "read"), Line.marked(source, "write")));
  }

  @Test
  void aStringIsShownOnlyByItsLength() {
    assertThat(report.about(StaleFields.Named.class).onlyFault().staleValue())
        .isEqualTo("a string of 104 characters");
  }
}
