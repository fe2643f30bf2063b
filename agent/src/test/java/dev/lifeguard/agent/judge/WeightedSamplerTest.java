package dev.lifeguard.agent.judge;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WeightedSamplerTest {
  private static final int SECONDS = 90;
  private static final int FRAMES_PER_SECOND = 60;

  @ParameterizedTest
  @ValueSource(ints = {1, 100, 100_000})
  void samplesAndWeightsFollowTheSitesSharesAtAnyPace(int operationsPerFrame) {
    WeightedSampler sampler = new WeightedSampler();
    int[] shares = {1, 9};
    long[] samples = new long[2];
    long[] weights = new long[2];

    for (int frame = 1; frame <= SECONDS * FRAMES_PER_SECOND; frame++) {
      for (int site = 0; site < shares.length; site++) {
        for (int step = 0; step < shares[site]; step++) {
          if (sampler.add(site, operationsPerFrame)) {
            samples[site]++;
            weights[site] += sampler.take(site);
          }
        }
      }
      if (frame % FRAMES_PER_SECOND == 0) {
        sampler.secondPassed();
      }
    }

    long rare = (long) SECONDS * FRAMES_PER_SECOND * operationsPerFrame;
    assertThat(weights[0]).isCloseTo(rare, withinPercentage(10));
    assertThat(weights[1]).isCloseTo(9 * rare, withinPercentage(2));
    assertThat((double) samples[0] / (samples[0] + samples[1])).isBetween(0.08, 0.13);
    assertThat(samples[0] + samples[1]).isBetween(2L * SECONDS, 25L * SECONDS);
  }
}
