package dev.lifeguard.agent.describe;

import static dev.lifeguard.agent.describe.ResizeRule.CAP_AND_PREWARM;
import static dev.lifeguard.agent.describe.ResizeRule.THEN_FREE_NEW;
import static dev.lifeguard.agent.describe.Role.ACQUIRE;
import static dev.lifeguard.agent.describe.Role.CLEAR;
import static dev.lifeguard.agent.describe.Role.CREATE;
import static dev.lifeguard.agent.describe.Role.FACADE;
import static dev.lifeguard.agent.describe.Role.RELEASE;

import java.util.List;

/**
 * Kryo 5's {@code Pool}, also as the kryo5 artifact relocates it, and Kryo 4's {@code KryoPool}.
 */
final class Kryo {
  private static final String KRYO = "com.esotericsoftware.kryo.";

  private static final String RESIZE =
      CAP_AND_PREWARM + ": `new Pool<>(threadSafe, softReferences, {n})`" + THEN_FREE_NEW;

  private Kryo() {}

  static Library library() {
    return new Library(
        "Kryo",
        List.of(KRYO),
        List.of(
            version5(KRYO + "util.Pool", KRYO + "util.Pool$Poolable"),
            version5(KRYO + "kryo5.util.Pool", KRYO + "kryo5.util.Pool$Poolable"),
            version4()),
        List.of(),
        List.of(),
        List.of(
            ResizeRule.of(KRYO + "util.Pool", RESIZE),
            ResizeRule.of(KRYO + "kryo5.util.Pool", RESIZE)));
  }

  private static PoolDescription version5(String pool, String poolable) {
    return PoolDescription.of(pool)
        .with(ACQUIRE, "obtain()")
        .with(RELEASE, "free")
        .with(CREATE, "create()")
        .with(CLEAR, "clear()")
        .idleField("freeObjects")
        // A constructor flag decides. Assuming safety can miss a fault, but never invents one.
        .is(Trait.THREAD_SAFE)
        .pooling(poolable)
        .build();
  }

  private static PoolDescription version4() {
    return PoolDescription.of(KRYO + "pool.KryoPool")
        .with(ACQUIRE, "borrow()")
        .with(RELEASE, "release")
        .with(FACADE, "run")
        .is(Trait.THREAD_SAFE)
        .build();
  }
}
