package dev.lifeguard.agent.discover;

import dev.lifeguard.agent.discover.Effect.Action;
import dev.lifeguard.agent.discover.ReleaseMethodFinder.Release;
import dev.lifeguard.agent.discover.ValueSource.Root;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.objectweb.asm.tree.MethodInsnNode;

/**
 * Looks for a sign, other than its shape, that a class is a pool: its names, or a reset of its
 * objects. A screen stack, a deck of cards and a job queue have the shape too.
 */
final class PoolEvidence {
  private final MethodSummaries summaries;
  private final Nest nest;
  private final Set<ValueSource> stores;
  private final List<MethodSummary> acquires;
  private final Collection<Release> releases;

  /** The internal names of the classes that the acquire methods return or create. */
  private final Set<String> pooledTypes = new HashSet<>();

  PoolEvidence(
      MethodSummaries summaries,
      Set<ValueSource> stores,
      List<MethodSummary> acquires,
      Collection<Release> releases) {
    this.summaries = summaries;
    nest = summaries.nest;
    this.stores = stores;
    this.acquires = acquires;
    this.releases = releases;
    for (MethodSummary acquire : acquires) {
      addPooledType(acquire.method.returnType());
      for (ValueSource result : acquire.returns) {
        addPooledType(result.is(Root.FRESH) ? result.type : "");
      }
    }
  }

  boolean exists() {
    boolean found = PoolNames.isPoolClass(nest.home.name);
    for (ValueSource store : stores) {
      found |= PoolNames.isStoreOfIdleObjects(store.name);
    }
    for (String type : pooledTypes) {
      found |= PoolNames.isPoolClass(type);
    }
    for (MethodSummary acquire : acquires) {
      found |= PoolNames.isAcquire(acquire.method.node.name) || resets(acquire, true);
    }
    for (Release release : releases) {
      MethodSummary method = release.summary();
      found |= PoolNames.isRelease(method.method.node.name) || resets(method, false);
    }
    return found;
  }

  private void addPooledType(String descriptor) {
    if (descriptor.startsWith("L")) {
      pooledTypes.add(descriptor.substring(1, descriptor.length() - 1));
    }
  }

  /**
   * Whether it wipes the object, or in an acquire, fills it in. A boolean does not count, since a
   * deck turns its cards over and a queue marks its jobs.
   */
  private boolean resets(MethodSummary method, boolean inAcquire) {
    for (Effect write : method.all(Action.SET)) {
      ValueSource field = write.target;
      ValueSource value = write.value;
      boolean overwrites =
          value.is(Root.CONSTANT) || value.is(Root.NULL) || (inAcquire && value.is(Root.ARGUMENT));
      if (overwrites
          && !readsItself(method, write)
          && !isPartOfCreation(write)
          && pooledTypes.contains(field.owner)
          && !field.isStatic()
          && !field.isLink()
          && !field.type.equals("Z")) {
        return true;
      }
    }
    return callsReset(method.method, inAcquire, true);
  }

  /** What a constructor or a factory writes is written to a new object only. */
  private boolean isPartOfCreation(Effect write) {
    NestMethod callee = write.via;
    if (callee == null || callee.isInitialiser()) {
      return callee != null;
    }
    Set<ValueSource> results = summaries.of(callee).returns;
    boolean onlyCreates = !results.isEmpty();
    for (ValueSource result : results) {
      onlyCreates &= result.is(Root.FRESH);
    }
    return onlyCreates;
  }

  /** As in {@code runs++}, where one of the value's sources is a constant. */
  private static boolean readsItself(MethodSummary method, Effect write) {
    return method.effects.contains(
        new Effect(Action.SET, write.target, write.target, write.at, null));
  }

  private boolean callsReset(NestMethod method, boolean inAcquire, boolean followHelpers) {
    for (MethodInsnNode call : method.calls()) {
      String name = call.name;
      boolean wipes = name.equals("clear") || name.equals("setZero") || name.equals("setLength");
      boolean fillsIn = name.equals("set") || name.startsWith("init");
      NestMethod helper = followHelpers ? nest.method(call) : null;
      if (name.startsWith("reset")
          || name.startsWith("reinit")
          || (call.owner.equals("java/util/Arrays") && name.equals("fill"))
          || (pooledTypes.contains(call.owner) && (wipes || (inAcquire && fillsIn)))
          || (helper != null && helper.isHelper() && callsReset(helper, inAcquire, false))) {
        return true;
      }
    }
    return false;
  }
}
