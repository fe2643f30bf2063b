package dev.lifeguard.agent.judge;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class EarlySamplesTest {
  private final EarlySamples samples = new EarlySamples(true);

  @Test
  void aBusyPoolHasManyPointsInTwoSecondsAndThenStops() {
    samples.made(900);
    play(1000, 3000);
    assertThat(newTimes()).startsWith(900L, 1000L).hasSizeBetween(30, 40);

    play(3000, 60_000);
    assertThat(newTimes()).isNotEmpty().allMatch(time -> time >= 3000 && time < 8000);
  }

  @Test
  void aSecondPoolObjectEndsTheSamples() {
    play(1000, 1001);
    samples.close();
    play(1001, 3000);
    assertThat(newTimes()).containsExactly(1000L);
  }

  private void play(long from, long to) {
    for (long now = from; now < to; now++) {
      samples.take(now, 1, 2, 3);
    }
  }

  private List<Long> newTimes() {
    List<Long> times = new ArrayList<>();
    samples.readNew((time, inUse, idle, created, lost) -> times.add(time));
    return times;
  }
}
