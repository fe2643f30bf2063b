package dev.lifeguard.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.example.libraries.ArtemisWorld;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ArtemisIT {

  @Test
  void componentsBelongToTheGamesEditsAndToTheProcessThatDeletesThem() {
    Run run = Game.of(ArtemisWorld.class).run().succeeded();
    Report report = run.report();

    assertThat(report.faults()).isEmpty();
    assertThat(run.sites(report.onlyPool()))
        .isEqualTo(
            Map.of(
                line("create"), "100 out, 0 back",
                line("remove"), "0 out, 50 back",
                line("process"), "0 out, 50 back"));
  }

  private static Line line(String marker) {
    return Line.marked(ArtemisWorld.class, marker);
  }
}
