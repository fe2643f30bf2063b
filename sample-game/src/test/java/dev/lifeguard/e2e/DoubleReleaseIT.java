package dev.lifeguard.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.example.faults.CrashAfterDoubleRelease;
import com.example.faults.DoubleReleases;
import dev.lifeguard.e2e.Report.Finding;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DoubleReleaseIT {
  private static Run run;
  private static Report report;

  @BeforeAll
  static void play() {
    run = Game.of(DoubleReleases.class).run().succeeded();
    report = run.report();
  }

  @ParameterizedTest
  @ValueSource(
      classes = {
        DoubleReleases.Direct.class,
        DoubleReleases.Marked.class,
        DoubleReleases.Discarded.class,
        DoubleReleases.Swept.class,
        DoubleReleases.Facade.class,
        DoubleReleases.Overridden.class,
        DoubleReleases.Bulk.class,
        DoubleReleases.BulkFacade.class,
        DoubleReleases.Flushed.class,
        DoubleReleases.Nested.class,
        DoubleReleases.Rare.class,
        DoubleReleases.Referred.class,
        DoubleReleases.Reflected.class
      })
  void allThreeLinesAreNamedByEveryRoute(Class<?> route) {
    Finding finding = report.about(route).onlyFault("double-release");

    assertThat(finding.severity()).isEqualTo("error");
    assertThat(finding.count()).isEqualTo(1);
    assertThat(finding.lines())
        .isEqualTo(Line.allMarked(route, route.getSimpleName() + "-", "again", "first", "acquire"));
  }

  @Test
  void anObjectThatItsPoolMayHaveDroppedIsNotCalledIdle() {
    assertThat(run.stderr())
        .contains("a Direct was released while already idle in ")
        .contains("a Discarded was released twice to ")
        .contains("a Swept was released twice to ");
  }

  @Test
  void theDoubleAcquireThatFollowsIsNoSecondFinding() {
    Finding finding = report.about(DoubleReleases.Shared.class).onlyFault("double-release");

    assertThat(run.stdout()).isEqualTo("two owners share one object: true\n");
    assertThat(finding.at()).isEqualTo(Line.marked(DoubleReleases.class, "Shared-again"));
  }

  @Test
  void aRepeatedFaultIsCountedEachTimeAndPrintedOnce() {
    assertThat(report.about(DoubleReleases.Repeated.class).onlyFault().count()).isEqualTo(50);
    assertThat(run.stderr().lines())
        .filteredOn(line -> line.startsWith("[lifeguard] double-release"))
        .filteredOn(line -> line.contains("Repeated"))
        .hasSize(1);
  }

  @Test
  void thousandsOfCopiesOfOneObjectAreStillOneFinding() {
    assertThat(report.about(DoubleReleases.Heaped.class).onlyFault().count()).isEqualTo(3_000);
  }

  @Test
  void itIsPrintedBeforeTheGameCanCrash() {
    Run crash = Game.of(CrashAfterDoubleRelease.class).run();
    List<Line> lines =
        Line.allMarked(CrashAfterDoubleRelease.class, "", "again", "first", "acquire");

    assertThat(crash.exitCode()).isEqualTo(9);
    assertThat(crash.stdout()).isEmpty();
    assertThat(crash.stderr())
        .contains("[lifeguard] double-release")
        .containsSubsequence(lines.stream().map(line -> "(" + line + ")").toList());
  }
}
