package dev.lifeguard.agent.judge.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class StackSamplerTest {
  private static final StackSampler AROUND_INITIALISER = new StackSampler();

  private static final class Initialised {
    static final List<CallStack> STACKS = sample(AROUND_INITIALISER, 100);
  }

  @Test
  void aBusyLineSoonCostsNoStacksButANewLineGetsOne() {
    StackSampler sampler = new StackSampler();

    List<CallStack> stacks = sample(sampler, 100);

    assertThat(stacks.subList(0, 10)).doesNotContainNull();
    assertThat(stacks.subList(50, 100)).containsOnlyNulls();
    assertThat(sampler.sample(2, false)).isNotNull();
  }

  @Test
  void everyAcquireOfAnInitialiserIsKnownAsSuchAndNoLaterOne() {
    assertThat(Initialised.STACKS).allMatch(CallStack::isInStaticInitialiser);

    List<CallStack> later = sample(AROUND_INITIALISER, 2);

    assertThat(later.get(0).isInStaticInitialiser()).isFalse();
    assertThat(later.get(1)).isNull();
  }

  private static List<CallStack> sample(StackSampler sampler, int acquires) {
    List<CallStack> stacks = new ArrayList<>();
    for (int i = 0; i < acquires; i++) {
      stacks.add(sampler.sample(1, false));
    }
    return stacks;
  }
}
