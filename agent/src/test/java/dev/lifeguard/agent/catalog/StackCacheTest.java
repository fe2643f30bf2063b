package dev.lifeguard.agent.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;

class StackCacheTest {
  private int walks;
  private final StackCache<Integer> cache = new StackCache<>(key -> ++walks);

  /** The two have the same method and code, so only their classes tell their frames apart. */
  private final class Menu implements IntFunction<Integer> {
    @Override
    public Integer apply(int depth) {
      return below(depth);
    }
  }

  private final class Level implements IntFunction<Integer> {
    @Override
    public Integer apply(int depth) {
      return below(depth);
    }
  }

  @Test
  void walksEachStackOnceForEachKey() {
    List<Integer> results = new ArrayList<>();
    for (int key : new int[] {7, 7, 8, 7}) {
      results.add(cache.get(key));
      results.add(cache.get(key));
    }
    assertThat(results).containsExactly(1, 2, 1, 2, 3, 4, 1, 2);
  }

  @Test
  void tellsStacksApartThatDifferInOneClassFarBelow() {
    List<Integer> results = new ArrayList<>();
    for (IntFunction<Integer> screen : List.of(new Menu(), new Menu(), new Level())) {
      results.add(screen.apply(100));
    }
    assertThat(results).containsExactly(1, 1, 2);
  }

  @Test
  void triesAgainAfterAWalkThatGaveNothing() {
    StackCache<Integer> refusing = new StackCache<>(key -> ++walks == 1 ? null : walks);
    List<Integer> results = new ArrayList<>();
    for (int i = 0; i < 3; i++) {
      results.add(refusing.get(0));
    }
    assertThat(results).containsExactly(null, 2, 2);
  }

  private Integer below(int depth) {
    return depth == 0 ? cache.get(0) : below(depth - 1);
  }
}
