package dev.lifeguard.reports.live;

import static dev.lifeguard.reports.fixtures.TestEvent.pool;
import static dev.lifeguard.reports.fixtures.TestEvent.report;
import static dev.lifeguard.reports.fixtures.TestEvent.run;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lifeguard.reports.model.Report;
import dev.lifeguard.reports.output.AnsiColors;
import dev.lifeguard.reports.output.TextReport;
import org.junit.jupiter.api.Test;

class PoolRatesTest {
  private final PoolRates rates = new PoolRates();

  @Test
  void aRateIsTheRiseBetweenTheLastTwoFiguresByTheGamesOwnClock() throws Exception {
    assertThat(row(1000, 500)).containsPattern("\\) +- +- +- ");
    assertThat(row(3000, 4500)).containsPattern("\\) +2,000 +0 +0 ");
    assertThat(row(3000, 4500)).as("the same figures, read again").contains(" 2,000 ");
    assertThat(row(4000, 4500)).containsPattern("\\) +0 +0 +0 ");
  }

  private String row(long millis, int acquires) throws Exception {
    Report report = report(run("a").after(millis), pool().with("acquires", acquires));
    rates.update(report);
    return TextReport.live(report, rates, AnsiColors.PLAIN);
  }
}
