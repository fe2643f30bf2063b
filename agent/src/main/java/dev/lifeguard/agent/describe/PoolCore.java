package dev.lifeguard.agent.describe;

import static dev.lifeguard.agent.describe.ResizeRule.CAP_AND_PREWARM;
import static dev.lifeguard.agent.describe.ResizeRule.CAP_EACH_KEY;
import static dev.lifeguard.agent.describe.Role.FACADE;

import java.util.List;

/** Lifeguard's own pools. */
final class PoolCore {
  private static final String PACKAGE = "dev.lifeguard.pool.";
  private static final String DISTRIBUTOR = PACKAGE + "Distributor";
  private static final String GENERATOR = PACKAGE + "Generator";
  private static final String CHECKED = PACKAGE + "CheckedPool";
  private static final String SIMPLE = PACKAGE + "SimplePool";

  private PoolCore() {}

  static Library library() {
    String cap = ": `PoolSettings.defaults().maxIdle({n})`, then ";
    String keyed = CAP_EACH_KEY + cap + "`prewarm(each, types)`.";
    String oneClass = CAP_AND_PREWARM + cap + "`prewarm({n})`.";
    return new Library(
        "pool-core",
        List.of(PACKAGE),
        List.of(distributor(), simplePool()),
        List.of(),
        List.of(),
        List.of(
            ResizeRule.of(DISTRIBUTOR, keyed).perKey(),
            ResizeRule.of(GENERATOR, keyed).perKey(),
            ResizeRule.of(CHECKED, oneClass),
            ResizeRule.of(SIMPLE, oneClass)));
  }

  private static PoolDescription distributor() {
    return withSharedMethods(DISTRIBUTOR)
        .with(Role.ACQUIRE, "addInUse")
        .with(Role.CREATE, "takeIn")
        .with(FACADE, "addIdle", "releaseAny")
        .in(GENERATOR, FACADE, "acquire*", "release*", "prewarm")
        .in(CHECKED, FACADE, "acquire", "release*", "prewarm", "sweep", "clear")
        .onlyIn(GENERATOR, Trait.RELEASES_ALL, "releaseAll")
        .onlyIn(CHECKED, Trait.RELEASES_ALL, "releaseAll")
        .in(PACKAGE + "Pooled", FACADE, "release()")
        .is(Trait.REFUSES_MISUSE, Trait.KEYED)
        .pooling(PACKAGE + "Pooled")
        .build();
  }

  private static PoolDescription simplePool() {
    return withSharedMethods(SIMPLE)
        .with(Role.RELEASE, "refuse")
        .onlyIn(SIMPLE, Trait.REFUSES_MISUSE, "refuse")
        .with(Role.CREATE, "create")
        .with(FACADE, "prewarm")
        .registries(SIMPLE + "#stack")
        .build();
  }

  /** A release of many takes back each object by a call of its own, and so is only a facade. */
  private static PoolDescription.Builder withSharedMethods(String poolClass) {
    return PoolDescription.of(poolClass)
        .with(Role.ACQUIRE, "acquire")
        .with(Role.RELEASE, "release", "takeBack")
        .with(Role.DESTROY, "destroy")
        .with(Role.SWEEP, "sweep", "clear")
        .with(FACADE, "releaseEach", "releaseAll")
        .onlyIn(poolClass, Trait.RELEASES_ALL, "releaseAll")
        .maxField("maxIdle")
        .registries(PACKAGE + "Slots#objects");
  }
}
