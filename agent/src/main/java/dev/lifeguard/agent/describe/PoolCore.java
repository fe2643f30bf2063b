package dev.lifeguard.agent.describe;

import static dev.lifeguard.agent.describe.ResizeRule.CAP_EACH_KEY;

import java.util.List;

/** Lifeguard's own Generator/Distributor pool. */
final class PoolCore {
  private static final String PACKAGE = "dev.lifeguard.pool.";

  private PoolCore() {}

  static Library library() {
    PoolDescription distributor =
        PoolDescription.of(PACKAGE + "Distributor")
            .with(Role.ACQUIRE, "acquire", "addInUse")
            .with(Role.RELEASE, "release")
            .with(Role.CREATE, "takeIn")
            .with(Role.DESTROY, "destroy")
            .with(Role.SWEEP, "sweep", "clear")
            .with(Role.FACADE, "addIdle", "releaseAny")
            .in(PACKAGE + "Generator", Role.FACADE, "acquire", "release", "releaseAfter", "prewarm")
            .in(PACKAGE + "Pooled", Role.FACADE, "release()")
            .is(Trait.REFUSES_MISUSE, Trait.KEYED)
            .maxField("maxIdle")
            .registries(PACKAGE + "Slots#objects")
            .pooling(PACKAGE + "Pooled")
            .build();
    String resize =
        CAP_EACH_KEY + ": `PoolSettings.defaults().maxIdle({n})`, then `prewarm(each, types)`.";
    return new Library(
        "pool-core",
        List.of(PACKAGE),
        List.of(distributor),
        List.of(),
        List.of(),
        List.of(
            ResizeRule.of(PACKAGE + "Distributor", resize).perKey(),
            ResizeRule.of(PACKAGE + "Generator", resize).perKey()));
  }
}
