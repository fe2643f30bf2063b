package dev.lifeguard.agent.performance;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class SampleThrottleTest {
  private final SampleThrottle throttle = new SampleThrottle();

  @Test
  void slowAllocationIsNotThrottledUntilABurst() {
    assertThat(throttle.setting()).isEqualTo(SampleThrottle.EARLY);
    assertThat(afterQuarterSeconds(4, 400_000)).isEqualTo(SampleThrottle.OFF);
    assertThat(afterQuarterSeconds(1, 100_000_000)).isEqualTo(SampleThrottle.EARLY);
    assertThat(afterQuarterSeconds(3, 400_000)).isEqualTo(SampleThrottle.EARLY);
    assertThat(afterQuarterSeconds(1, 400_000)).isEqualTo(SampleThrottle.OFF);
  }

  @Test
  void aLongRunOfFastOrUnknownAllocationGetsFewerSamples() {
    assertThat(afterQuarterSeconds(60, 100_000_000)).isEqualTo(SampleThrottle.LATER);
    assertThat(afterQuarterSeconds(8, Long.MAX_VALUE)).isEqualTo(SampleThrottle.LATER);
  }

  private String afterQuarterSeconds(int count, long bytesInEach) {
    for (int i = 0; i < count; i++) {
      throttle.add(250_000_000, bytesInEach);
    }
    return throttle.setting();
  }
}
