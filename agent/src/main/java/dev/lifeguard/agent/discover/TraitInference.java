package dev.lifeguard.agent.discover;

import dev.lifeguard.agent.describe.PoolDescription;
import dev.lifeguard.agent.describe.Role;
import dev.lifeguard.agent.describe.Trait;
import dev.lifeguard.agent.discover.Effect.Action;
import dev.lifeguard.agent.discover.ReleaseConditions.Reason;
import dev.lifeguard.agent.discover.ReleaseMethodFinder.Release;
import dev.lifeguard.agent.discover.ValueSource.Root;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.FieldNode;

/** Infers a discovered pool's traits, fields and pooled types from its code. */
record TraitInference(
    MethodSummaries summaries,
    Set<ValueSource> stores,
    Set<NestMethod> involved,
    List<MethodSummary> acquires,
    Collection<Release> releases) {

  void addTo(PoolDescription.Builder pool) {
    boolean locked = true;
    for (MethodSummary acquire : acquires) {
      locked &= !acquire.all(Action.LOCK).isEmpty();
    }
    boolean refuses = true;
    for (Release release : releases) {
      locked &= !release.summary().all(Action.LOCK).isEmpty();
      refuses &= release.conditions().has(Reason.REFUSAL);
      if (release.conditions().has(Reason.REPEAT) && !release.conditions().has(Reason.REFUSAL)) {
        pool.is(Trait.IGNORES_REPEATS);
      }
    }
    if (refuses) {
      pool.is(Trait.REFUSES_MISUSE);
    } else if (storeTypeHas("Set;")) {
      pool.is(Trait.IGNORES_REPEATS);
    }
    if (storeTypeHas("Ljava/lang/ThreadLocal;")) {
      pool.is(Trait.THREAD_SAFE, Trait.PER_THREAD);
    } else if (locked || storeTypeHas("Ljava/util/concurrent/") || hasSynchronisedStore()) {
      pool.is(Trait.THREAD_SAFE);
    }
    for (ValueSource store : stores) {
      FieldNode field = summaries.nest.field(store);
      if (field != null && (field.access & Opcodes.ACC_PRIVATE) == 0) {
        pool.openField(store.owner.replace('/', '.') + '#' + store.name);
      }
    }
    addFields(pool);
    addCreation(pool);
  }

  /** Looks at both the declared type and what is assigned. */
  private boolean storeTypeHas(String part) {
    for (ValueSource store : stores) {
      if (store.type.contains(part)) {
        return true;
      }
      for (NestMethod method : involved) {
        for (Effect set : summaries.of(method).all(Action.SET)) {
          if (set.target.isInFieldOf(store) && set.value.type.contains(part)) {
            return true;
          }
        }
      }
    }
    return false;
  }

  /** As in {@code free = Collections.synchronizedList(...)}. */
  private boolean hasSynchronisedStore() {
    for (NestMethod method : involved) {
      if (method.isInitialiser() && !summaries.of(method).all(Action.LOCK).isEmpty()) {
        return true;
      }
    }
    return false;
  }

  private void addFields(PoolDescription.Builder pool) {
    ValueSource store = stores.iterator().next();
    boolean sized =
        store.type.startsWith("Ljava/util/") || store.type.equals("Lcom/badlogic/gdx/utils/Array;");
    if (stores.size() > 1 || store.depth > 0 || !sized || !isOfThePool(store)) {
      return;
    }
    pool.idleField(store.name);
    for (Release release : releases) {
      ValueSource max = release.conditions().max;
      if (max != null && isOfThePool(max)) {
        pool.maxField(max.name);
      }
    }
  }

  private boolean isOfThePool(ValueSource field) {
    return field.owner.equals(summaries.nest.home.name)
        && (field.isStatic() || !acquires.get(0).method.is(Opcodes.ACC_STATIC));
  }

  private void addCreation(PoolDescription.Builder pool) {
    List<ValueSource> made = new ArrayList<>();
    for (MethodSummary acquire : acquires) {
      made.addAll(acquire.returns);
    }
    for (NestMethod method : involved) {
      for (Effect put : summaries.of(method).additionsTo(stores)) {
        made.add(put.value);
      }
    }
    Set<String> factoryMethods = new LinkedHashSet<>();
    Set<String> types = new LinkedHashSet<>();
    for (ValueSource source : made) {
      if (source.is(Root.FRESH)) {
        factoryMethods.add(source.name);
        types.add(source.type.isEmpty() ? acquires.get(0).method.returnType() : source.type);
      }
    }
    if (factoryMethods.size() == 1 && !factoryMethods.contains("")) {
      pool.with(Role.CREATE, factoryMethods.iterator().next());
    }
    for (String type : types) {
      if (type.startsWith("L") && !type.startsWith("Ljava/")) {
        pool.pooling(type.substring(1, type.length() - 1).replace('/', '.'));
      }
    }
  }
}
