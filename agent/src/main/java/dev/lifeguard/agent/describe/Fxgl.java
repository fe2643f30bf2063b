package dev.lifeguard.agent.describe;

import static dev.lifeguard.agent.describe.ResizeRule.CAP;
import static dev.lifeguard.agent.describe.ResizeRule.CAP_AND_PREWARM;
import static dev.lifeguard.agent.describe.ResizeRule.THEN_FREE_NEW;
import static dev.lifeguard.agent.describe.Role.ACQUIRE;
import static dev.lifeguard.agent.describe.Role.CLEAR;
import static dev.lifeguard.agent.describe.Role.CREATE;
import static dev.lifeguard.agent.describe.Role.FACADE;
import static dev.lifeguard.agent.describe.Role.RELEASE;
import static dev.lifeguard.agent.describe.Role.ROUTE;

import java.util.List;

/** FXGL, whose pools descend from libGDX's. */
final class Fxgl {
  private static final String POOL = "com.almasb.fxgl.core.pool.";

  private Fxgl() {}

  static Library library() {
    PoolDescription pool =
        PoolDescription.of(POOL + "Pool")
            .with(ACQUIRE, "obtain()")
            .with(RELEASE, "free")
            .with(CREATE, "newObject()")
            .with(CLEAR, "clear()")
            .idleField("freeObjects")
            .maxField("max")
            .pooling(POOL + "Poolable")
            .in(POOL + "Pools", FACADE, "obtain", "get")
            .in(POOL + "Pools", ROUTE, "free")
            .build();
    return new Library(
        "FXGL",
        List.of("com.almasb.fxgl."),
        List.of(pool),
        List.of(POOL + "Pools"),
        List.of(),
        List.of(
            ResizeRule.of(
                POOL + "Pool", CAP_AND_PREWARM + ": `new Pool<>({n}, {n})`" + THEN_FREE_NEW),
            ResizeRule.of(
                POOL + "Pools",
                CAP
                    + ": before its first use, make a `new Pool<>({n}, {n})` and call `Pools.set({type}.class, pool)`.")));
  }
}
