package dev.lifeguard.agent.performance;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class PauseClockTest {
  private static final long ELAPSED = 35_000_000_000L;

  private final PauseClock clock = new PauseClock();

  @Test
  void aCollectionBeforeTheCountersHaveLoadedIsBlamedForNothing() {
    System.gc();
    assertThat(clock.applyAsLong(ELAPSED)).isZero();

    System.gc();
    clock.use(new PauseCounters());
    assertThat(clock.applyAsLong(ELAPSED)).isZero();
  }

  @Test
  void withoutCountersAllOfTheTimeIsPutDownToACollection() {
    clock.use(null);
    System.gc();

    assertThat(clock.applyAsLong(ELAPSED)).isEqualTo(ELAPSED);
  }
}
