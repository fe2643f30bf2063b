package dev.lifeguard.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.example.strict.PoolCallbacks;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A callback may use the idle objects that their pool passes to it, and no others. */
class PoolCallbacksIT {
  @Test
  void sortingAndFilteringThePoolsOwnListIsNoFault() {
    assertThat(play("sound").faults()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"captured", "called", "helper", "field", "nested", "copy", "shown", "loop"})
  void anIdleObjectThatIsReachedInAnotherWayIsStillAFault(String scene) {
    assertThat(play(scene).onlyFault("use-after-release").at())
        .isEqualTo(Line.marked(PoolCallbacks.class, scene));
  }

  private static Report play(String scene) {
    return Game.of(PoolCallbacks.class)
        .args(scene)
        .file("pools.yaml", PoolCallbacks.POOLS)
        .options("level=strict", "pools=pools.yaml")
        .report()
        .about(PoolCallbacks.Sprite.class);
  }
}
