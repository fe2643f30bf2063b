package dev.lifeguard.agent.performance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Arrays;
import java.util.function.IntToLongFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SampleJitterTest {
  private static final int BUFFER = 1 << 20;
  private static final int FRAMES = 100_000;

  private int readings;

  @Test
  void eachBufferGetsPaddingOfUpToOneFramesGarbage() {
    int[] padding = play(frame -> 1, frame -> 5_000L * frame);

    assertThat(padding.length).isCloseTo(5_000 * FRAMES / BUFFER, withinPercentage(2));
    assertThat(Arrays.stream(padding).min().orElseThrow()).isLessThan(100);
    assertThat(Arrays.stream(padding).max().orElseThrow()).isBetween(4_900, 5_000);
  }

  @ParameterizedTest
  @ValueSource(longs = {300, 70_000, 1 << 20, 50_000_000})
  void paddingIsAboutThreePercentOfTheGarbageAtMost(long perFrame) {
    long padding = Arrays.stream(play(frame -> 1, frame -> perFrame * frame)).asLongStream().sum();

    assertThat(padding / (double) (perFrame * FRAMES)).isPositive().isLessThan(0.033);
  }

  @Test
  void aThreadWithNoGarbageGetsNoneAndIsSeldomRead() {
    assertThat(play(frame -> 1, frame -> 80_000_000)).isEmpty();
    assertThat(readings).isLessThan(FRAMES / 50);
  }

  @Test
  void theDifferenceBetweenTwoThreadsIsNoGarbage() {
    assertThat(play(frame -> frame / 100 % 2, frame -> frame / 100 % 2 * 80_000_000L)).isEmpty();
  }

  private int[] play(IntToLongFunction thread, IntToLongFunction bytes) {
    SampleJitter jitter = new SampleJitter(BUFFER);
    int[] padding = new int[FRAMES];
    for (int frame = 0; frame < FRAMES; frame++) {
      if (jitter.countFrame()) {
        readings++;
        padding[frame] = jitter.paddingFor(thread.applyAsLong(frame), bytes.applyAsLong(frame));
      }
    }
    return Arrays.stream(padding).filter(length -> length > 0).toArray();
  }
}
