package dev.lifeguard.agent.performance;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class AllocationCounterTest {
  private static final int BYTES = 32 << 20;

  static Object sink;

  @Test
  void whatAThreadOfTheAgentsAllocatesBeforeItEndsIsNotTheGames() throws InterruptedException {
    AllocationCounter counter = new AllocationCounter();
    counter.sinceLastCall();
    Thread own =
        new Thread(
            () -> {
              sink = new byte[BYTES];
              sink = null;
              counter.ownThreadEnds();
            },
            "Lifeguard start");
    own.start();
    own.join();

    AllocationCounter.Allocated allocated = counter.sinceLastCall();

    assertThat(allocated.own()).isGreaterThanOrEqualTo(BYTES);
    assertThat(allocated.games()).isLessThan(BYTES / 2);
    assertThat(counter.sinceLastCall().own()).isLessThan(BYTES / 2);
  }
}
