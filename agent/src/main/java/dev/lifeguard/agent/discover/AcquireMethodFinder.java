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

  /** The pools of a class, given the methods that passed {@link CandidatePrefilter}. */
  static List<PoolDescription> pools(
      ClassReader reader, ClassFileLookup classFiles, List<String> names) {
    Nest outline = new Nest(reader, classFiles, names);
    MethodSummaries shallow = MethodSummaries.shallow(outline);
    for (NestMethod method : outline.ownMethods()) {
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

  private List<PoolDescription> pools(List<String> candidateNames) {
    List<NestMethod> candidates = new ArrayList<>();
    for (NestMethod method : nest.ownMethods()) {
      if (candidateNames.contains(method.node.name)) {
        candidates.add(method);
      }
    }
    List<MethodSummary> acquires = new ArrayList<>();
    for (NestMethod method : Nest.withCallers(candidates, nest.ownMethods())) {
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
    for (ValueSource source : method.returns) {
      if (source.is(Root.FIELD) || source.is(Root.ARGUMENT) || source.is(Root.THIS)) {
        return false;
      }
      takes |= source.view == View.TAKEN;
    }
    return takes && Collections.disjoint(method.takesFrom(), method.keepsResultIn());
  }

  private boolean acquires(MethodSummary method) {
    Set<ValueSource> stores = method.takesFrom();
    // A cache or a ring buffer still holds what it hands out.
    if (stores.isEmpty() || !Collections.disjoint(stores, method.keepsResultIn())) {
      return false;
    }
    // A lexer that takes tokens back is no pool: it means each one to be dropped in the end.
    if (!method.all(Effect.Action.SCAN).isEmpty()) {
      return false;
    }
    boolean creates = false;
    for (ValueSource source : method.returns) {
      if (source.is(Root.FRESH) && !isWorthPooling(source.type)) {
        return false;
      }
      creates |= source.is(Root.FRESH);
      // An element of a collection that was made just now is no result: it is empty.
      if (source.root != Root.FRESH && source.root != Root.NULL && !isTakenFromField(source)) {
        return false;
      }
    }
    for (Effect effect : method.effects) {
      boolean escapes =
          effect.action == Effect.Action.PASS
              || (effect.action == Effect.Action.SET
                  && !stores.contains(effect.target)
                  && !effect.target.isLink());
      boolean storeEscapes = escapes && stores.contains(effect.value);
      if (storeEscapes
          || (stores.contains(effect.target) && effect.adds() && addsCallersValue(effect))) {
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

  /**
   * An acquire adds only new objects to the store, whereas a map's {@code put} stores its caller's
   * value.
   */
  private static boolean addsCallersValue(Effect put) {
    return !put.value.is(Root.FRESH)
        && put.value.root != Root.NULL
        && !put.value.comesFrom(put.target);
  }

  private static boolean isTakenFromField(ValueSource source) {
    return source.root == Root.FIELD && source.view == View.TAKEN;
  }

  /** Values have no identity to follow, and a thread pool never hands out its workers. */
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
