package dev.lifeguard.agent.describe;

import static dev.lifeguard.agent.describe.Role.ACQUIRE;
import static dev.lifeguard.agent.describe.Role.RELEASE;

import java.util.List;

/** jMonkeyEngine's {@code TempVars}: a stack of five scratch objects for each thread. */
final class JMonkeyEngine {
  private static final String TEMP_VARS = "com.jme3.util.TempVars";

  private JMonkeyEngine() {}

  static Library library() {
    PoolDescription pool =
        PoolDescription.of(TEMP_VARS)
            .with(ACQUIRE, "get()")
            .with(RELEASE, "release()", Operation.THIS)
            .is(Trait.THREAD_SAFE, Trait.PER_THREAD, Trait.REFUSES_MISUSE, Trait.EXHAUSTIBLE)
            .pooling(TEMP_VARS)
            .build();
    return new Library("jMonkeyEngine", List.of("com.jme3."), List.of(pool), List.of(), List.of());
  }
}
