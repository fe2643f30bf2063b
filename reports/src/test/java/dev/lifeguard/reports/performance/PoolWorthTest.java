package dev.lifeguard.reports.performance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.lifeguard.reports.fixtures.TestEvent;
import dev.lifeguard.reports.model.Report;
import org.junit.jupiter.api.Test;

class PoolWorthTest {
  private int pools;

  @Test
  void certainSavingsComeFirstAndAnIdlePoolIsNotWorthHaving() throws Exception {
    Report report =
        new PlayedRun("a")
            .seconds(10, 100, 100_000)
            .add(pool("vectors", 10_000_001, 1, 24).with("removable", true))
            .add(pool("paths", 1001, 1, 65_568))
            .add(pool("bullets", 20_600, 600, 24).with("removable", true))
            .add(pool("popups", 3, 1, 16).with("removable", true))
            .report();

    assertThat(PoolWorth.ranked(report))
        .extracting(worth -> worth.pool().name(), PoolWorth::rateInWords, PoolWorth::worthHaving)
        .containsExactly(
            tuple("paths", "65.6 kB", true),
            tuple("bullets", "480 B", true),
            tuple("vectors", "up to 240.0 kB", true),
            tuple("popups", "0 B", false));
    assertThat(new PerformanceSummary(report).savings())
        .startsWith(
            "The pools save 66.0 kB of garbage a frame, and up to 240.0 kB more; the game still"
                + " makes 1.0 kB.");
  }

  @Test
  void aQuietPoolIsNotCondemnedForWhatTheRunCannotShow() throws Exception {
    Report played =
        new PlayedRun("a")
            .seconds(10, 100, 100_000)
            .add(pool("connections", 3, 1, 16).with("holdsResource", true))
            .add(pool("lists", 3, 1, 16).with("resizable", true))
            .add(pool("a library's", 3, 1, 16).with("madeBy", "com.badlogic.gdx.utils.Pools"))
            .report();
    Report brief = new PlayedRun("b").seconds(2, 60, 100_000).add(pool("any", 3, 1, 16)).report();

    assertThat(PoolWorth.ranked(played)).hasSize(3).allMatch(PoolWorth::worthHaving);
    assertThat(new PerformanceSummary(played).savings()).endsWith("grow with use.");
    assertThat(PoolWorth.ranked(brief)).hasSize(1).allMatch(PoolWorth::worthHaving);
  }

  @Test
  void aPoolWhoseObjectsWereNotMeasuredClaimsNoSaving() throws Exception {
    Report report = TestEvent.report(TestEvent.run("a"), TestEvent.pool());

    assertThat(PoolWorth.ranked(report)).isEmpty();
    assertThat(report.pools().get(0).savedInWords()).isEqualTo("unknown");
  }

  private TestEvent pool(String name, int acquires, int peak, int creationSize) {
    return TestEvent.pool()
        .with("poolId", ++pools)
        .with("pool", name)
        .with("acquires", acquires)
        .with("created", peak)
        .with("peakInUse", peak)
        .with("creationSize", creationSize);
  }
}
