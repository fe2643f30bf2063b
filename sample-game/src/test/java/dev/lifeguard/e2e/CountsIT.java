package dev.lifeguard.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.example.counts.Tally;
import dev.lifeguard.e2e.Report.Pool;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CountsIT {
  private static Report report;

  @BeforeAll
  static void play() {
    report = Game.of(Tally.class).report();
  }

  @ParameterizedTest
  @CsvSource(
      useHeadersInDisplayName = true,
      textBlock =
          """
          type,      acquires, releases, inUse, peak, created, discarded
          Acquired,  2,        0,        2,     2,    2,       0
          Failed,    1,        0,        1,     1,    1,       0
          Filled,    0,        0,        0,     0,    5,       0
          Nulls,     1,        0,        1,     1,    1,       0
          Kept,      2,        2,        0,     1,    1,       0
          Discarded, 3,        3,        0,     3,    3,       2
          Foreign,   1,        1,        1,     1,    1,       0
          Cloned,    1,        1,        1,     1,    1,       0
          Twice,     2,        2,        1,     2,    2,       0
          Layered,   5,        5,        0,     2,    2,       0
          """)
  void eachObjectCountsOnce(
      String type,
      long acquires,
      long releases,
      long inUse,
      long peak,
      long created,
      long discarded) {
    assertThat(report.about(Tally.class.getName() + "$" + type).onlyPool())
        .extracting(
            Pool::acquires,
            Pool::releases,
            Pool::inUse,
            Pool::peakInUse,
            Pool::created,
            Pool::discarded)
        .containsExactly(acquires, releases, inUse, peak, created, discarded);
  }

  @Test
  void onlyTheDoubleReleaseIsAFault() {
    assertThat(report.onlyFault("double-release").type()).isEqualTo(Tally.Twice.class.getName());
  }
}
