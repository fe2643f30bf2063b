package dev.lifeguard.agent.discover;

import dev.lifeguard.agent.describe.Operation;
import dev.lifeguard.agent.describe.PoolDescription;
import dev.lifeguard.agent.describe.Role;
import dev.lifeguard.agent.discover.Effect.Action;
import dev.lifeguard.agent.discover.ValueSource.Root;
import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;

/**
 * Looks in a pool from a {@code pools} file for a method that takes objects back, and that the file
 * does not name. Such a pool rightly hands out objects that the ledger believes to be in use.
 */
public final class UndescribedReleaseFinder {
  private UndescribedReleaseFinder() {}

  /** The method's name as a sentence gives it, or null if there is none. */
  public static @Nullable String find(
      ClassReader reader, PoolDescription pool, ClassFileLookup classFiles) {
    Nest nest = new Nest(reader, classFiles);
    Set<NestMethod> described = new LinkedHashSet<>();
    Set<NestMethod> releases = new LinkedHashSet<>();
    for (NestMethod method : nest.allMethods()) {
      for (Operation operation : pool.operations()) {
        Role role = operation.role();
        if (role != Role.FACADE
            && operation.owner().replace('.', '/').equals(method.owner.name)
            && operation.matches(method.node.name, method.node.desc)) {
          described.add(method);
          if (role == Role.RELEASE || role == Role.RELEASE_EACH || role == Role.RELEASE_ALL) {
            releases.add(method);
          }
        }
      }
    }
    Set<ValueSource> stores = targets(new MethodSummaries(nest, Set.of()), releases, false);
    // A pool that keeps all its objects in one array takes them back by moving an index.
    Set<ValueSource> indexes =
        stores.isEmpty() ? targets(new MethodSummaries(nest, Set.of()), releases, true) : Set.of();
    MethodSummaries summaries = new MethodSummaries(nest, described);
    for (NestMethod method : nest.touching(stores.isEmpty() ? indexes : stores)) {
      if (!described.contains(method)
          && !method.isInitialiser()
          && (!method.isHelper() || method.isLambda())
          && takesBack(summaries.of(method), stores, indexes)) {
        return method.displayName();
      }
    }
    return null;
  }

  /** The fields that the methods assign, or else those to which they add. */
  private static Set<ValueSource> targets(
      MethodSummaries summaries, Set<NestMethod> methods, boolean assigned) {
    Set<ValueSource> fields = new LinkedHashSet<>();
    for (NestMethod method : methods) {
      for (Effect effect : summaries.of(method).effects) {
        if (effect.target.root == Root.FIELD
            && (assigned ? effect.action == Action.SET : effect.adds() && effect.valueIsGiven())) {
          fields.add(effect.target);
        }
      }
    }
    return fields;
  }

  private static boolean takesBack(
      MethodSummary method, Set<ValueSource> stores, Set<ValueSource> indexes) {
    for (Effect effect : method.effects) {
      boolean adds =
          effect.adds()
              && stores.contains(effect.target)
              && !UntrackedAccessCheck.isHarmlessToAdd(method, effect, effect.target);
      boolean storeEscapes = effect.action == Action.PASS && stores.contains(effect.value);
      if (adds
          || storeEscapes
          || (effect.action == Action.SET && indexes.contains(effect.target))) {
        return true;
      }
    }
    for (ValueSource store : stores) {
      if (method.returns.contains(store)) {
        return true;
      }
    }
    return false;
  }
}
