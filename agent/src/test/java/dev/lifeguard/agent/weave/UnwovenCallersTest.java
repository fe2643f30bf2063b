package dev.lifeguard.agent.weave;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Set;
import org.junit.jupiter.api.Test;

class UnwovenCallersTest {
  private final UnwovenCallers callers = new UnwovenCallers();

  @Test
  void aCallerOfADiscoveredPoolIsDueOnceUntilAnotherPoolIsFound() {
    callers.count(String.class, "fire", true);
    callers.count(Integer.class, "fire", false);

    assertThat(callers.dueForNewPools(10)).containsExactly(String.class);
    assertThat(callers.dueForNewPools(10)).isEmpty();
    assertThat(callers.dueForNewPools(11)).containsExactly(String.class);
  }

  @Test
  void walksFromTheRunningMethodItselfAreNoReasonToWeave() {
    for (int i = 1; i < UnwovenCallers.MANY_WALKS; i++) {
      callers.count(String.class, "frame", false);
    }
    assertThat(callers.anyBecameCostly()).isFalse();
    callers.count(String.class, "frame", false);

    assertThat(callers.anyBecameCostly()).isTrue();
    assertThat(callers.anyBecameCostly()).isFalse();
    assertThat(callers.isCostlyOutside(String.class, Set.of("main"))).isTrue();
    assertThat(callers.isCostlyOutside(String.class, Set.of("main", "frame"))).isFalse();
  }
}
