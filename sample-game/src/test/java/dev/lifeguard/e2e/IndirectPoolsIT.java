package dev.lifeguard.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.example.handmade.Indirect;
import dev.lifeguard.e2e.Report.Finding;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class IndirectPoolsIT {
  private static Report report;

  @BeforeAll
  static void play() {
    report = Game.of(Indirect.class).report();
  }

  @ParameterizedTest
  @ValueSource(classes = {Indirect.MadeHere.class, Indirect.FromAFactory.class})
  void aRareFaultThroughAnInterfaceHasAllItsLines(Class<?> type) {
    String name = type.getSimpleName();

    assertThat(report.about(type).onlyFault("double-release"))
        .extracting(Finding::acquiredAt, Finding::releasedAt, Finding::at)
        .containsExactly(
            Line.marked(type, name + "-acquire"),
            Line.marked(type, name + "-first"),
            Line.marked(type, name + "-again"));
  }

  @Test
  void anAtomicCounterHidesNoRace() {
    assertThat(report.about(Indirect.Raced.class).onlyFault("cross-thread").at())
        .isEqualTo(Line.marked(Indirect.class, "Raced"));
  }
}
