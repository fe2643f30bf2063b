package dev.lifeguard.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.example.libraries.Layers;
import com.example.libraries.Overtaken;
import com.example.libraries.Wrapped;
import dev.lifeguard.e2e.Report.Finding;
import org.junit.jupiter.api.Test;

class LibraryWrapperIT {

  @Test
  void sitesAreTheGamesLinesAndTheLibrarysOwnUseStaysItsOwn() {
    Report report = Game.of(Wrapped.class).options("packages=com.example").report();

    assertThat(report.findings("double-release"))
        .flatMap(Finding::lines)
        .isEqualTo(Line.allMarked(Wrapped.class, "", "again", "first", "acquire"));
    assertThat(report.findings("leak"))
        .extracting(Finding::at)
        .containsExactly(Line.marked(Wrapped.class, "leak"));
  }

  @Test
  void aPoolThatIsBuiltOnAnotherHasEachFaultOnceAtItsCallersLine() {
    Report report =
        Game.of(Layers.class)
            .file("pools.yaml", Layers.POOLS_FILE)
            .options("pools=pools.yaml")
            .report();

    assertThat(report.findings("leak"))
        .extracting(Finding::at)
        .containsExactlyInAnyOrder(
            Line.marked(Layers.class, "wrapped"), Line.marked(Layers.class, "cached"));
    assertThat(report.findings("double-release"))
        .flatMap(Finding::lines)
        .isEqualTo(Line.allMarked(Layers.class, "", "again", "first", "acquire"));
    assertThat(report.about(Layers.Doubled.class).onlyFault().otherAt())
        .isEqualTo(Line.marked(Layers.class, "shared"));
    assertThat(report.about(Layers.Lost.class).onlyFault().releasedAt())
        .isEqualTo(Line.marked(Layers.class, "given"));
    assertThat(report.faults()).hasSize(3);
  }

  @Test
  void queuedRemovalsAreNamedInTheOrderInWhichTheGameAskedForThem() {
    Report report = Game.of(Overtaken.class).with("ashley-1.3.3").report();

    assertThat(report.onlyFault("double-release").lines())
        .isEqualTo(Line.allMarked(Overtaken.class, "", "again", "first", "acquire"));
  }
}
