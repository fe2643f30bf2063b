package dev.lifeguard.agent.judge.leak;

import static dev.lifeguard.agent.judge.leak.AcquireTimesTest.at;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class GrowthRuleTest {
  private static final long[] RISING = {200, 180, 150, 120, 100};
  private static final long[] FLAT = {200, 200, 200, 200, 200};

  private final GrowthRule rule = new GrowthRule();
  private final AcquireTimes youngest = at(IntStream.range(800, 1_000));
  private final AcquireTimes fromAllThrough = at(IntStream.range(0, 200).map(i -> i * 5));

  @Test
  void aBacklogIsGrowthOnlyWhileThePoolsUseRises() {
    assertThat(rule.isRising(youngest, RISING, 200, 1_200)).isTrue();
    assertThat(new GrowthRule().isRising(youngest, FLAT, 200, 1_200)).isFalse();
  }

  @Test
  void oldSurvivorsInAFullCacheAreNoGrowth() {
    assertThat(rule.isRising(fromAllThrough, FLAT, 200, 1_200)).isFalse();
    assertThat(new GrowthRule().isRising(fromAllThrough, RISING, 200, 1_200)).isTrue();
  }

  @Test
  void aPopulationThatHasBeenLevelSinceItsFillingIsNoGrowth() {
    rule.isRising(at(IntStream.range(0, 190)), RISING, 190, 800);

    assertThat(rule.isRising(fromAllThrough, RISING, 200, 1_200)).isFalse();
  }

  @Test
  void eachOfManySitesThatFillOnePoolGrows() {
    long[] peaks = {20_000, 18_000, 15_000, 12_000, 10_000};

    assertThat(rule.isRising(youngest, peaks, 20_000, 20_000)).isTrue();
  }

  @Test
  void aSteadySiteIsNotBlamedForTheRiseOfAnother() {
    rule.isRising(youngest, FLAT, 200, 500);

    assertThat(rule.isRising(youngest, RISING, 200, 1_200)).isFalse();
  }
}
