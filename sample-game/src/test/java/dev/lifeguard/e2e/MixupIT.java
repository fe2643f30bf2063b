package dev.lifeguard.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.example.faults.Mixups;
import dev.lifeguard.e2e.Report.Finding;
import dev.lifeguard.e2e.Report.Pool;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MixupIT {
  private static Run run;
  private static Report report;

  @BeforeAll
  static void play() {
    run = Game.of(Mixups.class).run().succeeded();
    report = run.report();
  }

  @Test
  void handingOutAnObjectInUseNamesBothOwners() {
    Finding finding = report.about(Mixups.Singleton.class).onlyFault("double-acquire");

    assertThat(finding.severity()).isEqualTo("error");
    assertThat(finding.at()).isEqualTo(line("second-owner"));
    assertThat(finding.acquiredAt()).isEqualTo(line("first-owner"));
    assertThat(finding.count()).as("from two lines").isEqualTo(2);
  }

  @ParameterizedTest
  @ValueSource(
      classes = {
        Mixups.Strayed.class,
        Mixups.Ignored.class,
        Mixups.IgnoredInBulk.class,
        Mixups.Migrated.class
      })
  void anObjectSentToTheWrongPoolIsAWarningAndNotAlsoALeak(Class<?> type) {
    Finding finding = report.about(type).onlyFault("wrong-pool");

    assertThat(finding.severity()).isEqualTo("warning");
    assertThat(finding.count()).isEqualTo(500);
    assertThat(finding.at()).isEqualTo(line(type.getSimpleName() + "-release"));
    assertThat(finding.acquiredAt()).isEqualTo(line(type.getSimpleName() + "-acquire"));
    assertThat(report.about(type).findings("leak")).isEmpty();
  }

  @Test
  void aStrayObjectIsNoLongerInUseInThePoolThatItCameFrom() {
    assertThat(report.madeAt(line("home")))
        .extracting(Pool::acquires, Pool::releases, Pool::inUse)
        .containsExactly(1_000L, 500L, 0L);
    assertThat(report.madeAt(line("other")))
        .extracting(Pool::acquires, Pool::releases, Pool::inUse)
        .containsExactly(0L, 500L, 0L);
  }

  @Test
  void eachMisuseIsPrinted() {
    assertThat(run.stderr()).contains("[lifeguard] double-acquire", "[lifeguard] wrong-pool");
  }

  private static Line line(String marker) {
    return Line.marked(Mixups.class, marker);
  }
}
