package dev.lifeguard.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.example.metrics.Gauges;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class MetricsIT {
  @Test
  void theRecipeGivesGaugesThatFollowAPoolAndLeavesTheRecordingWhole() {
    Run run = Game.of(Gauges.class).run().succeeded();

    assertThat(run.stdout())
        .containsPattern("Gauges.BULLETS \\(\\S+: 30 in use, 0.0 idle")
        .contains("10 in use, 20.0 idle");
    assertThat(run.report().about(Gauges.class.getName() + "$Bullet").onlyPool().releases())
        .isEqualTo(20);
  }

  @Test
  void theManualHasTheRecipeThatIsTested() throws IOException {
    String page = Files.readString(Path.of("../docs/metrics.md"));
    String recipe = page.replaceAll("(?s).*?```java(.*?)```.*", "$1");

    assertThat(recipe).contains("Gauge.builder");
    assertThat(Files.readString(Build.TEST_SOURCES.resolve("com/example/metrics/Gauges.java")))
        .containsIgnoringWhitespaces(recipe);
  }
}
