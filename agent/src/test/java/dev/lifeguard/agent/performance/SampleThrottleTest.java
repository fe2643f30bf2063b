package dev.lifeguard.agent.performance;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class SampleThrottleTest {
  private final SampleThrottle throttle = new SampleThrottle();
  private long written;

  @Test
  void slowAllocationIsNotThrottledUntilABurst() {
    assertThat(afterQuarterSeconds(1, 400_000, 1)).isEqualTo(SampleThrottle.OFF);
    assertThat(afterQuarterSeconds(1, 200_000_000, 1)).isEqualTo(SampleThrottle.EARLY);
    assertThat(afterQuarterSeconds(3, 400_000, 1)).isEqualTo(SampleThrottle.EARLY);
    assertThat(afterQuarterSeconds(1, 400_000, 1)).isEqualTo(SampleThrottle.OFF);
  }

  @Test
  void aLongRunOfFastOrUnknownAllocationGetsFewerSamples() {
    assertThat(afterQuarterSeconds(60, 200_000_000, 1)).isEqualTo(SampleThrottle.LATER);
    assertThat(afterQuarterSeconds(8, Long.MAX_VALUE, 1)).isEqualTo(SampleThrottle.LATER);
  }

  @Test
  void tooManyEventsAreThrottledUntilTheyArePaidFor() {
    assertThat(afterQuarterSeconds(240, 400_000, 3700)).isEqualTo(SampleThrottle.OFF);
    assertThat(afterQuarterSeconds(1, 400_000, 403_750)).isEqualTo(SampleThrottle.LATER);
    assertThat(afterQuarterSeconds(80, 400_000, 0)).isEqualTo(SampleThrottle.LATER);
    assertThat(afterQuarterSeconds(1, 400_000, 0)).isEqualTo(SampleThrottle.OFF);
  }

  private String afterQuarterSeconds(int count, long bytesInEach, long writtenInEach) {
    for (int i = 0; i < count; i++) {
      written += writtenInEach;
      throttle.add(250_000_000, bytesInEach, written);
    }
    return throttle.setting();
  }
}
