package dev.lifeguard.agent.judge.leak;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class AcquireTimesTest {
  private static final int NOW = 1_000;

  @Test
  void objectsLeftBehindAllThroughTheRunPileUp() {
    assertThat(at(IntStream.range(0, 10).map(i -> i * 100)).stillPilesUp()).isTrue();
  }

  @Test
  void aPileThatStartedHalfwayPilesUp() {
    assertThat(at(IntStream.range(50, 100).map(i -> i * 10)).stillPilesUp()).isTrue();
  }

  @Test
  void aPileThatStoppedIsNotStillGrowing() {
    AcquireTimes times = at(IntStream.range(0, 70).map(i -> i * 10));

    assertThat(times.pilesUp()).isTrue();
    assertThat(times.stillPilesUp()).isFalse();
  }

  @Test
  void sceneryAndObjectsInFlightDoNot() {
    IntStream walls = IntStream.range(0, 200).map(i -> 0);

    assertThat(at(IntStream.concat(walls, IntStream.range(900, NOW))).pilesUp()).isFalse();
  }

  @Test
  void aSteadyPopulationWithRandomLifetimesDoesNot() {
    Random random = new Random(1);
    for (int run = 0; run < 50; run++) {
      IntStream survivors =
          IntStream.range(0, NOW)
              .filter(time -> random.nextDouble() < Math.exp((time - NOW) / 100.0));

      assertThat(at(survivors).pilesUp()).isFalse();
    }
  }

  static AcquireTimes at(IntStream stamps) {
    AcquireTimes times = new AcquireTimes();
    times.reset(NOW);
    stamps.forEach(times::add);
    return times;
  }
}
