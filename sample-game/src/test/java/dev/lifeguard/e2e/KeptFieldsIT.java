package dev.lifeguard.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.example.strict.KeptFields;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Lazy fields, caches and late resets are no findings, but the faults that resemble them are. */
class KeptFieldsIT {
  private static Report report;

  @BeforeAll
  static void play() {
    report =
        Game.of(KeptFields.class)
            .file("pools.yaml", KeptFields.POOLS)
            .options("level=strict", "pools=pools.yaml")
            .report();
  }

  @ParameterizedTest
  @ValueSource(strings = {"Trap", "Drawn", "Measured", "Tile", "Marker", "Swept", "Spark"})
  void whatIsKeptOnPurposeIsNoFinding(String type) {
    assertThat(about(type).faults()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "Homing,  stale-state,       target",
    "Rebuilt, stale-state,       friendly",
    "Moved,   stale-state,       lastX",
    "Scored,  use-after-release, score",
    "Ember,   use-after-release, dirty"
  })
  void theFaultThatLooksLikeItIsFound(String type, String kind, String field) {
    assertThat(about(type).onlyFault(kind).field()).isEqualTo(field);
  }

  private static Report about(String type) {
    return report.about(KeptFields.class.getName() + '$' + type);
  }
}
