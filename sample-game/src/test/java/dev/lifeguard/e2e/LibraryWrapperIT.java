package dev.lifeguard.e2e;

import static org.assertj.core.api.Assertions.assertThat;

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
}
