package dev.lifeguard.e2e.safety;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.example.safety.Soak;
import com.example.safety.Sprawl;
import dev.lifeguard.e2e.Game;
import dev.lifeguard.e2e.Line;
import dev.lifeguard.e2e.Report;
import dev.lifeguard.e2e.Report.Pool;
import dev.lifeguard.e2e.Run;
import dev.lifeguard.e2e.Running;
import java.io.File;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class LongRunIT {
  private static final long MEGABYTE = 1 << 20;

  @Test
  void theFileStaysWithinMaxsizeAndLosesNoTotalOrFinding() {
    long acquires = 200_000;
    AtomicLong largest = new AtomicLong();
    Game soak = Game.of(Soak.class).options("file=game.jfr", "events=all", "maxsize=1m");
    try (Running game = soak.args(Long.toString(acquires)).start()) {
      File file = game.folder().resolve("game.jfr").toFile();
      await()
          .atMost(Running.DEFAULT_LIMIT)
          .pollInterval(Duration.ofMillis(2))
          .until(
              () -> {
                largest.accumulateAndGet(file.length(), Math::max);
                return game.stderr().contains("Recording: ");
              });
      Run run = game.awaitExit().succeeded();

      assertThat(Math.max(largest.get(), file.length())).isBetween(MEGABYTE / 2, MEGABYTE);
      assertThat(run.events("lifeguard.Acquire")).hasSizeLessThan((int) acquires / 4);
      hasAllOfTheSoak(run.report(), acquires);
    }
  }

  @Test
  void memoryFollowsTheLiveObjectsAndNotTheLostOnes() {
    // Remembering each of the lost objects would take as much as the whole heap twice.
    long acquires = 100_000_000;
    Run run = Game.of(Soak.class).flags("-Xmx24m").args(Long.toString(acquires)).run().succeeded();

    hasAllOfTheSoak(run.report(), acquires);
  }

  @Test
  void aHugeBusyGameAddsUnderTwoMegabytesAMinute() {
    try (Running game = Game.of(Sprawl.class).options("file=game.jfr").args("500", "4").start()) {
      File file = game.awaitOutput("playing").folder().resolve("game.jfr").toFile();
      // What happens once, such as first findings and five seconds of early samples, is over then.
      awaitGrowth(file, 7);
      long before = file.length();
      long start = System.nanoTime();
      awaitGrowth(file, 6);
      double minutes = (System.nanoTime() - start) / 60e9;

      assertThat((file.length() - before) / minutes).isLessThan(2e6);
      Run run = game.send("stop").awaitExit().succeeded();
      long rounds = Long.parseLong(run.stdout().lines().toList().get(1));
      Report report = run.report();
      assertThat(report.pools()).hasSize(500).allMatch(pool -> pool.acquires() == 4 * rounds);
      assertThat(report.faults()).hasSize(500).allMatch(fault -> fault.count() == rounds);
    }
  }

  @Test
  void theLimitsOnPoolsSitesAndFindingsAreMentionedAndCostNoCount() {
    try (Running game = Game.of(Sprawl.class).args("4800", "6").start()) {
      Report report = game.send("stop").awaitExit().succeeded().report();

      assertThat(report.pools().stream().mapToLong(Pool::acquires).sum()).isEqualTo(4800 * 6);
      assertThat(String.join("\n", Checks.notes(report)))
          .contains("limit of 65,535 sites", "limit of 1,000 errors", "limit of 4,096 pools");
    }
  }

  private static void awaitGrowth(File file, int times) {
    for (int i = 0; i < times; i++) {
      long size = file.length();
      await().atMost(Running.DEFAULT_LIMIT).until(() -> file.length() > size);
    }
  }

  private static void hasAllOfTheSoak(Report whole, long acquires) {
    Report report = whole.about(Soak.Drop.class);
    // The first 1,024 acquires have nothing to release or lose, and the very last release is extra.
    long lost = acquires / Soak.LOSES_ONE_IN - 11;

    Checks.hasSkirmishes(whole, 1);
    assertThat(Checks.isCutShort(whole)).isFalse();
    assertThat(report.onlyPool())
        .extracting(Pool::acquires, Pool::inUse)
        .containsExactly(acquires, lost + 1_023);
    assertThat(report.onlyFault("leak").at()).isEqualTo(Line.marked(Soak.class, "leak"));
  }
}
