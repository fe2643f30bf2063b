package dev.lifeguard.agent.discover;

import dev.lifeguard.agent.describe.PoolDescription;
import dev.lifeguard.agent.describe.Role;
import dev.lifeguard.agent.describe.Trait;
import dev.lifeguard.agent.discover.Effect.Action;
import dev.lifeguard.agent.discover.ReleaseConditions.Reason;
import dev.lifeguard.agent.discover.ReleaseMethodFinder.Release;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/** Builds the description of a pool from its stores and acquire methods, if it has a release. */
final class PoolCandidate {
  private final MethodSummaries summaries;
  private final Nest nest;
  private final Set<ValueSource> stores;
  private final List<MethodSummary> acquires = new ArrayList<>();
  private final Set<ValueSource> inUse = new LinkedHashSet<>();
  private final Set<NestMethod> involved;
  private final PoolDescription.Builder pool;
  private @Nullable String withheld;

  PoolCandidate(MethodSummaries summaries, Set<ValueSource> stores, List<MethodSummary> acquirers) {
    this.summaries = summaries;
    this.stores = stores;
    nest = summaries.nest;
    pool = PoolDescription.of(nest.home.name.replace('/', '.')).is(Trait.DISCOVERED, Trait.KEYED);
    for (MethodSummary acquirer : acquirers) {
      inUse.addAll(acquirer.keepsResultIn());
      if (!callsAny(acquirer.method, acquirers)) {
        acquires.add(acquirer);
      }
    }
    involved = nest.touching(stores);
  }

  @Nullable PoolDescription describe(boolean neverCreates) {
    Map<NestMethod, Release> releases =
        new ReleaseMethodFinder(summaries, stores, inUse, involved).find();
    if (releases.isEmpty() || acquires.isEmpty()) {
      return null;
    }
    Set<NestMethod> operations = new LinkedHashSet<>(releases.keySet());
    for (MethodSummary acquire : acquires) {
      operations.add(acquire.method);
      pool.with(Role.ACQUIRE, acquire.method.asOperationName());
    }
    for (Release release : releases.values()) {
      pool.with(release.role(), release.summary().method.asOperationName(), release.subject());
      for (NestMethod other : releases.keySet()) {
        // The weaver would take it for a mere forwarder, and miss what it stores by itself.
        if (other != release.summary().method && Nest.calls(release.summary().method, other)) {
          withhold(release.summary().method.displayName() + " releases in two ways");
        }
      }
      if (release.conditions().has(Reason.UNKNOWN)) {
        withhold(
            release.summary().method.displayName()
                + " keeps an object only on a condition that is not understood");
      }
    }
    MethodSummaries around = new MethodSummaries(nest, operations);
    for (NestMethod method : involved) {
      if (!releases.containsKey(method)
          && (operations.contains(method) || isCalledFromOutside(method))) {
        readOther(around.of(method), operations, releases);
      }
    }
    for (NestMethod method : involved) {
      if (!operations.contains(method) && isFacade(around.of(method))) {
        pool.with(Role.FACADE, method.asOperationName());
      }
    }
    withhold(sharedByInstances());
    if (neverCreates) {
      pool.is(Trait.NEVER_CREATES);
    }
    if (!new PoolEvidence(summaries, stores, acquires, releases.values()).exists()) {
      pool.is(Trait.SHAPE_ONLY);
      withhold(Discovery.SHAPE_ONLY);
    }
    new TraitInference(summaries, stores, involved, acquires, releases.values()).addTo(pool);
    return (withheld == null ? pool : pool.withholdVerdicts(withheld)).build();
  }

  /** A helper's effects are judged in its callers, which know what they give it. */
  private boolean isCalledFromOutside(NestMethod method) {
    if (!method.isHelper()) {
      return true;
    }
    for (NestMethod caller : involved) {
      if (caller != method && Nest.calls(caller, method) && summaries.of(caller).complete) {
        return false;
      }
    }
    return true;
  }

  private void readOther(
      MethodSummary method, Set<NestMethod> operations, Map<NestMethod, Release> releases) {
    boolean returnsIdleObject = !Collections.disjoint(method.takesFrom(), stores);
    if (returnsIdleObject && !operations.contains(method.method)) {
      pool.with(Role.ACQUIRE, method.method.asOperationName());
    }
    withhold(UntrackedAccessCheck.problemIn(method, stores, returnsIdleObject));
    if (dropsBeforeRelease(method, releases)) {
      withhold(method.method.displayName() + " may drop an object before it reaches the release");
    }
    if (!returnsIdleObject && !method.method.isInitialiser() && clears(method, stores)) {
      // A pool that forgets the objects in use as well has ended their use: they are not leaks.
      if (!inUse.isEmpty() && clears(method, inUse)) {
        pool.with(Role.RELEASE_ALL, method.method.asOperationName());
      }
      pool.with(Role.CLEAR, method.method.asOperationName());
    }
  }

  private boolean dropsBeforeRelease(MethodSummary method, Map<NestMethod, Release> releases) {
    List<Effect> calls = new ArrayList<>();
    for (Effect call : method.all(Action.DELEGATE)) {
      if (call.via != null && releases.containsKey(call.via) && call.valueIsGiven()) {
        calls.add(new Effect(call.action, call.target, call.value, call.at, null));
      }
    }
    return !calls.isEmpty()
        && new ReleaseConditions(summaries, method, calls, stores).has(Reason.LEVEL);
  }

  private boolean clears(MethodSummary method, Set<ValueSource> collections) {
    for (ValueSource collection : collections) {
      List<Effect> clears = new ArrayList<>();
      for (Effect clear : method.all(Action.CLEAR)) {
        if (clear.via == null && clear.target.equals(collection) && collection.depth == 0) {
          clears.add(clear);
        }
      }
      ReleaseConditions conditions = new ReleaseConditions(summaries, method, clears, collections);
      if (clears.isEmpty() || conditions.has(Reason.UNKNOWN) || conditions.has(Reason.LEVEL)) {
        return false;
      }
    }
    return method.additionsTo(stores).isEmpty() && method.all(Action.DELEGATE).isEmpty();
  }

  /**
   * Whether a method only leads to an operation, so that its caller's line says more than its own.
   * In a game's class that merely contains a pool, most callers are sites in their own right.
   */
  private static boolean isFacade(MethodSummary method) {
    String name = method.method.node.name;
    if (method.method.isLambda() || method.method.isInitialiser()) {
      return false;
    }
    for (Effect call : method.all(Action.DELEGATE)) {
      NestMethod callee = call.via;
      boolean forwards = call.valueIsGiven() || method.returns.contains(ValueSource.ACQUIRED);
      boolean sameName = callee != null && name.equals(callee.node.name);
      if (method.method.is(Opcodes.ACC_SYNTHETIC)
          || (forwards && (sameName || PoolNames.isOnlyAPool(method.method.owner.name)))) {
        // A bridge that differs only in its return type is described together with its target.
        return callee == null || !method.method.asOperationName().equals(callee.asOperationName());
      }
    }
    return false;
  }

  /**
   * With a shared store, releasing through another instance is no fault, but would look like one.
   */
  private @Nullable String sharedByInstances() {
    boolean single = (nest.home.access & Opcodes.ACC_ENUM) != 0;
    boolean privateConstructors = true;
    for (NestMethod method : nest.ownMethods()) {
      boolean constructor = method.node.name.equals("<init>");
      privateConstructors &= !constructor || method.is(Opcodes.ACC_PRIVATE | Opcodes.ACC_SYNTHETIC);
    }
    for (ValueSource store : stores) {
      boolean own = !store.isStatic() && store.owner.equals(nest.home.name);
      for (MethodSummary acquire : acquires) {
        if (!own && !single && !privateConstructors && !acquire.method.is(Opcodes.ACC_STATIC)) {
          return "all instances of the class share the idle objects in " + store.name;
        }
      }
    }
    return null;
  }

  private void withhold(@Nullable String reason) {
    withheld = withheld == null ? reason : withheld;
  }

  private static boolean callsAny(NestMethod caller, List<MethodSummary> others) {
    for (MethodSummary other : others) {
      if (other.method != caller && Nest.calls(caller, other.method)) {
        return true;
      }
    }
    return false;
  }
}
