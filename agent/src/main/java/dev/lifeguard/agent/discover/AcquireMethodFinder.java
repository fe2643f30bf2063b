package dev.lifeguard.agent.discover;

import dev.lifeguard.agent.describe.PoolDescription;
import dev.lifeguard.agent.discover.ValueSource.Root;
import dev.lifeguard.agent.discover.ValueSource.View;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.objectweb.asm.ClassReader;

/**
 * Finds the acquire methods of a class: those that return an object removed from a field's
 * collection, or else a new one. Each group of them that shares a store may be a pool.
 */
final class AcquireMethodFinder {

  private final Nest nest;
  private final MethodSummaries summaries;

  /** Whether to look for pools that return null when they are empty. */
  private final boolean neverCreating;

  private AcquireMethodFinder(MethodSummaries summaries, boolean neverCreating) {
    this.summaries = summaries;
    this.neverCreating = neverCreating;
    nest = summaries.nest;
  }

  /** The pools of a class, given the methods that the sieve let through. */
  static List<PoolDescription> pools(
      ClassReader reader, ClassFileLookup classFiles, List<String> names) {
    Nest outline = new Nest(reader, classFiles, names);
    MethodSummaries shallow = MethodSummaries.shallow(outline);
    for (NestMethod method : outline.homeMethods()) {
      if (names.contains(method.node.name) && takes(shallow.of(method))) {
        MethodSummaries summaries = new MethodSummaries(new Nest(reader, classFiles), Set.of());
        List<PoolDescription> pools = new AcquireMethodFinder(summaries, false).pools(names);
        return pools.isEmpty() && PoolNames.isOnlyAPool(reader.getClassName())
            ? new AcquireMethodFinder(summaries, true).pools(names)
            : pools;
      }
    }
    return List.of();
  }

  private List<PoolDescription> pools(List<String> takerNames) {
    List<NestMethod> takers = new ArrayList<>();
    for (NestMethod method : nest.homeMethods()) {
      if (takerNames.contains(method.node.name)) {
        takers.add(method);
      }
    }
    List<MethodSummary> acquires = new ArrayList<>();
    for (NestMethod method : Nest.withCallers(takers, nest.homeMethods())) {
      if (CollectionMethodNames.isPoolable(method.returnType()) && acquires(summaries.of(method))) {
        acquires.add(summaries.of(method));
      }
    }
    List<PoolDescription> pools = new ArrayList<>();
    while (!acquires.isEmpty()) {
      PoolCandidate candidate = nextGroup(acquires);
      PoolDescription pool = candidate.describe(neverCreating);
      if (pool != null) {
        pools.add(pool);
      }
    }
    return pools;
  }

  private static boolean takes(MethodSummary method) {
    boolean takes = false;
    for (ValueSource origin : method.returns) {
      if (origin.is(Root.FIELD) || origin.is(Root.ARGUMENT) || origin.is(Root.THIS)) {
        return false;
      }
      takes |= origin.view == View.TAKEN;
    }
    return takes && Collections.disjoint(method.takesFrom(), method.keepsResultIn());
  }

  private boolean acquires(MethodSummary method) {
    Set<ValueSource> stores = method.takesFrom();
    // A cache or a ring still holds what it hands out.
    if (stores.isEmpty() || !Collections.disjoint(stores, method.keepsResultIn())) {
      return false;
    }
    // A lexer that takes tokens back is no pool: it means each one to be dropped in the end.
    if (!method.all(Effect.Kind.SCAN).isEmpty()) {
      return false;
    }
    boolean creates = false;
    for (ValueSource origin : method.returns) {
      if (origin.is(Root.FRESH) && !isWorthPooling(origin.type)) {
        return false;
      }
      creates |= origin.is(Root.FRESH);
      // An element of a collection that was made just now is no result: it is empty.
      if (origin.root != Root.FRESH && origin.root != Root.NULL && !isTakenFromField(origin)) {
        return false;
      }
    }
    for (Effect effect : method.effects) {
      boolean hands =
          effect.kind == Effect.Kind.PASS
              || (effect.kind == Effect.Kind.SET
                  && !stores.contains(effect.target)
                  && !effect.target.isLink());
      boolean handsOverStore = hands && stores.contains(effect.value);
      if (handsOverStore
          || (stores.contains(effect.target) && effect.adds() && isForeign(effect))) {
        return false;
      }
    }
    for (ValueSource store : stores) {
      if (nest.field(store) == null) {
        return false;
      }
    }
    // Without creation it has the shape of any stack, so its names must be a pool's.
    return neverCreating
        ? method.returns.contains(ValueSource.NULL) && PoolNames.isAcquire(method.method.node.name)
        : creates || refillsWhenEmpty(method, stores);
  }

  /** An array that grows on demand is any stack or arena, so only collections count. */
  private boolean refillsWhenEmpty(MethodSummary method, Set<ValueSource> stores) {
    List<Effect> refills = new ArrayList<>();
    for (Effect put : method.additionsTo(stores)) {
      if (put.value.is(Root.FRESH) && !put.target.type.startsWith("[")) {
        refills.add(put);
      }
    }
    return new ReleaseConditions(summaries, method, refills, stores)
        .has(ReleaseConditions.Reason.LEVEL);
  }

  /** An acquire adds only spares, whereas a map's {@code put} stores its caller's value. */
  private static boolean isForeign(Effect put) {
    return !put.value.is(Root.FRESH)
        && put.value.root != Root.NULL
        && !put.value.comesFrom(put.target);
  }

  private static boolean isTakenFromField(ValueSource origin) {
    return origin.root == Root.FIELD && origin.view == View.TAKEN;
  }

  /** Values have no identity to follow, and a thread pool never lends its workers. */
  private boolean isWorthPooling(String descriptor) {
    if (!descriptor.startsWith("L")) {
      return true;
    }
    String type = descriptor.substring(1, descriptor.length() - 1);
    return CollectionMethodNames.isPoolable(descriptor)
        && !nest.classFiles.isA(type, "java/lang/Thread");
  }

  /** Removes the first acquire, and all that share a store with it, from the list. */
  private PoolCandidate nextGroup(List<MethodSummary> acquires) {
    Set<ValueSource> stores = new LinkedHashSet<>(acquires.get(0).takesFrom());
    List<MethodSummary> group = new ArrayList<>();
    for (int i = 0; i < acquires.size(); i++) {
      if (!Collections.disjoint(stores, acquires.get(i).takesFrom())) {
        stores.addAll(acquires.get(i).takesFrom());
        group.add(acquires.remove(i));
        i = -1;
      }
    }
    return new PoolCandidate(summaries, stores, group);
  }
}
