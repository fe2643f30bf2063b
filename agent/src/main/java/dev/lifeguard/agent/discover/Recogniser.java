package dev.lifeguard.agent.discover;

import dev.lifeguard.agent.describe.PoolDescription;
import dev.lifeguard.agent.discover.Origin.Root;
import dev.lifeguard.agent.discover.Origin.View;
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
final class Recogniser {

  private final Nest nest;
  private final Summaries summaries;

  private Recogniser(Nest nest) {
    this.nest = nest;
    summaries = new Summaries(nest, Set.of());
  }

  /** The pools of a class, given the methods that the sieve let through. */
  static List<PoolDescription> pools(
      ClassReader reader, Neighbours neighbours, List<String> names) {
    Nest outline = new Nest(reader, neighbours, names);
    Summaries shallow = Summaries.shallow(outline);
    for (Method method : outline.homeMethods()) {
      if (names.contains(method.node.name) && takes(shallow.of(method))) {
        return new Recogniser(new Nest(reader, neighbours)).pools(names);
      }
    }
    return List.of();
  }

  private List<PoolDescription> pools(List<String> takerNames) {
    List<Method> takers = new ArrayList<>();
    for (Method method : nest.homeMethods()) {
      if (takerNames.contains(method.node.name)) {
        takers.add(method);
      }
    }
    List<Summary> acquires = new ArrayList<>();
    for (Method method : Nest.withCallers(takers, nest.homeMethods())) {
      if (Verbs.isPoolable(method.returnType()) && acquires(summaries.of(method))) {
        acquires.add(summaries.of(method));
      }
    }
    List<PoolDescription> pools = new ArrayList<>();
    while (!acquires.isEmpty()) {
      Candidate candidate = nextGroup(acquires);
      PoolDescription pool = candidate.describe();
      if (pool != null) {
        pools.add(pool);
      }
    }
    return pools;
  }

  private static boolean takes(Summary method) {
    boolean takes = false;
    for (Origin origin : method.returns) {
      if (origin.is(Root.FIELD) || origin.is(Root.ARGUMENT) || origin.is(Root.THIS)) {
        return false;
      }
      takes |= origin.view == View.TAKEN;
    }
    return takes && Collections.disjoint(method.takesFrom(), method.keepsResultIn());
  }

  private boolean acquires(Summary method) {
    Set<Origin> stores = method.takesFrom();
    // A cache or a ring still holds what it hands out.
    if (stores.isEmpty() || !Collections.disjoint(stores, method.keepsResultIn())) {
      return false;
    }
    // A lexer that takes tokens back is no pool: it means each one to be dropped in the end.
    if (!method.all(Effect.Kind.SCAN).isEmpty()) {
      return false;
    }
    boolean creates = false;
    for (Origin origin : method.returns) {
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
    for (Origin store : stores) {
      if (nest.field(store) == null) {
        return false;
      }
    }
    return creates || refillsWhenEmpty(method, stores);
  }

  /** An array that grows on demand is any stack or arena, so only collections count. */
  private boolean refillsWhenEmpty(Summary method, Set<Origin> stores) {
    List<Effect> refills = new ArrayList<>();
    for (Effect put : method.additionsTo(stores)) {
      if (put.value.is(Root.FRESH) && !put.target.type.startsWith("[")) {
        refills.add(put);
      }
    }
    return new Guards(summaries, method, refills, stores).has(Guards.Reason.LEVEL);
  }

  /** An acquire adds only spares, whereas a map's {@code put} stores its caller's value. */
  private static boolean isForeign(Effect put) {
    return !put.value.is(Root.FRESH)
        && put.value.root != Root.NULL
        && !put.value.comesFrom(put.target);
  }

  private static boolean isTakenFromField(Origin origin) {
    return origin.root == Root.FIELD && origin.view == View.TAKEN;
  }

  /** Values have no identity to follow, and a thread pool never lends its workers. */
  private boolean isWorthPooling(String descriptor) {
    if (!descriptor.startsWith("L")) {
      return true;
    }
    String type = descriptor.substring(1, descriptor.length() - 1);
    return Verbs.isPoolable(descriptor) && !nest.neighbours.isA(type, "java/lang/Thread");
  }

  /** Removes the first acquire, and all that share a store with it, from the list. */
  private Candidate nextGroup(List<Summary> acquires) {
    Set<Origin> stores = new LinkedHashSet<>(acquires.get(0).takesFrom());
    List<Summary> group = new ArrayList<>();
    for (int i = 0; i < acquires.size(); i++) {
      if (!Collections.disjoint(stores, acquires.get(i).takesFrom())) {
        stores.addAll(acquires.get(i).takesFrom());
        group.add(acquires.remove(i));
        i = -1;
      }
    }
    return new Candidate(summaries, stores, group);
  }
}
