package dev.lifeguard.agent.describe;

import static dev.lifeguard.agent.describe.Role.ACQUIRE;
import static dev.lifeguard.agent.describe.Role.CREATE;
import static dev.lifeguard.agent.describe.Role.FACADE;
import static dev.lifeguard.agent.describe.Role.RELEASE;

import java.util.List;

/** Netty's {@code Recycler}, to which an object goes back through the handle that it was given. */
final class Netty {
  private static final String RECYCLER = "io.netty.util.Recycler";
  private static final String OBJECT_POOL = "io.netty.util.internal.ObjectPool";

  private Netty() {}

  static Library library() {
    PoolDescription pool =
        PoolDescription.of(RECYCLER)
            .with(ACQUIRE, "get()")
            .with(CREATE, "newObject")
            // By supertype, for the handles' own names change between versions. Seven new objects
            // in eight get one that does nothing.
            .in(OBJECT_POOL + "$Handle", RELEASE, "recycle")
            .in(RECYCLER + "$EnhancedHandle", RELEASE, "unguardedRecycle")
            .with(Role.RELEASE_OR_DROP, "recycle", 0)
            .in(OBJECT_POOL, FACADE, "get()", "newPool")
            .is(Trait.THREAD_SAFE, Trait.DROPS_BY_DESIGN)
            // The handles of an unguarded recycler, and those that do nothing, check nothing.
            .onlyIn(
                RECYCLER + "$DefaultHandle", Trait.REFUSES_MISUSE, "recycle", "unguardedRecycle")
            .build();
    return new Library("Netty", List.of("io.netty."), List.of(pool), List.of(), List.of());
  }
}
