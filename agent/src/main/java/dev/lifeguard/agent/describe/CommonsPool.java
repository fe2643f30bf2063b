package dev.lifeguard.agent.describe;

import static dev.lifeguard.agent.describe.ResizeRule.CAP_AND_PREWARM;
import static dev.lifeguard.agent.describe.ResizeRule.CAP_EACH_KEY;
import static dev.lifeguard.agent.describe.Role.ACQUIRE;
import static dev.lifeguard.agent.describe.Role.CLEAR;
import static dev.lifeguard.agent.describe.Role.CREATE;
import static dev.lifeguard.agent.describe.Role.DESTROY;
import static dev.lifeguard.agent.describe.Role.RECLAIM;
import static dev.lifeguard.agent.describe.Role.RELEASE;
import static dev.lifeguard.agent.describe.Role.SWEEP;

import java.util.List;

/** Apache Commons Pool 2: the plain, keyed and soft-reference pools. */
final class CommonsPool {
  private static final String API = "org.apache.commons.pool2.";
  private static final String IMPL = API + "impl.";

  private CommonsPool() {}

  static Library library() {
    PoolDescription plain =
        generic(IMPL + "GenericObjectPool", 0)
            .registries(IMPL + "GenericObjectPool#allObjects")
            .build();
    PoolDescription keyed =
        generic(IMPL + "GenericKeyedObjectPool", 1)
            .with(SWEEP, "clearOldest")
            .is(Trait.CHECKS_KEY)
            .registries(IMPL + "GenericKeyedObjectPool$ObjectDeque#allObjects")
            .build();
    // Its clear hands the idle objects straight to the factory, without calling destroy.
    PoolDescription soft =
        common(IMPL + "SoftReferenceObjectPool", 0)
            .with(CLEAR, "clear")
            .registries(IMPL + "SoftReferenceObjectPool#allReferences")
            .build();
    return new Library(
        "Commons Pool",
        List.of(API),
        List.of(plain, keyed, soft),
        List.of(),
        List.of(),
        resizeRules());
  }

  private static List<ResizeRule> resizeRules() {
    String plain = CAP_AND_PREWARM + ": `setMaxIdle({n})`, then ";
    String keyed =
        CAP_EACH_KEY + ": `setMaxIdlePerKey({n})`, then `addObject(key)` for each object.";
    return List.of(
        ResizeRule.of(IMPL + "GenericObjectPool", plain + "`addObjects({n})`.")
            .ifPoolHas("addObjects"),
        ResizeRule.of(IMPL + "GenericObjectPool", plain + "`addObject()` {n} times."),
        ResizeRule.of(IMPL + "GenericKeyedObjectPool", keyed).perKey());
  }

  private static PoolDescription.Builder generic(String poolClass, int subject) {
    return common(poolClass, subject)
        .with(CREATE, "create")
        .with(SWEEP, "evict", "clear")
        .with(RECLAIM, "removeAbandoned")
        .is(Trait.REFUSES_MISUSE);
  }

  /** The subject is given because a key may come before it, and a destroy mode after it. */
  private static PoolDescription.Builder common(String poolClass, int subject) {
    return PoolDescription.of(poolClass)
        .with(ACQUIRE, "borrowObject")
        .with(RELEASE, "returnObject", subject)
        .with(RELEASE, "invalidateObject", subject)
        .with(DESTROY, "destroy")
        .onlyIn(poolClass, Trait.INVALIDATES, "invalidateObject", "borrowObject")
        .is(Trait.THREAD_SAFE);
  }
}
