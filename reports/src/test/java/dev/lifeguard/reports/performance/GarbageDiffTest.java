package dev.lifeguard.reports.performance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lifeguard.reports.diff.Diff;
import dev.lifeguard.reports.model.Report;
import dev.lifeguard.reports.output.AnsiColors;
import dev.lifeguard.reports.output.DiffText;
import org.junit.jupiter.api.Test;

class GarbageDiffTest {
  @Test
  void aDiffSetsFramesAndGarbageSideBySide() throws Exception {
    Report before =
        new PlayedRun("a")
            .seconds(10, 50, 1_000_000)
            .samples(5000, 500, 10_000, "com.example.Spark", "com.example.Hud#draw:7")
            .report();
    Report after = new PlayedRun("b").seconds(20, 50, 5_000).report();

    assertThat(DiffText.of(new Diff(before, after), AnsiColors.PLAIN))
        .containsPattern("garbage a frame +20.0 kB +100 B")
        .containsPattern("garbage a second +1.0 MB +5.0 kB")
        .containsPattern("Hud.draw, a frame +20.0 kB +too few samples")
        .containsPattern("long frames +0 \\(0.0%\\) +0 \\(0.0%\\)");
  }
}
