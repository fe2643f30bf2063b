package dev.lifeguard.agent.weave;

import dev.lifeguard.agent.catalog.PoolCatalog;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Brings classes that are already loaded up to date with the weaver. */
public final class LoadedClasses {
  private final Instrumentation instrumentation;
  private final Weaver weaver;
  private final PoolCatalog catalog;

  /** Null until the strict level is first asked for. */
  private volatile @Nullable Predicate<Class<?>> secondPassChanges;

  /** Callers that brought no site, each with the size of the catalog when it was last woven. */
  private final Map<Class<?>, Integer> scheduled = new WeakHashMap<>();

  public LoadedClasses(Instrumentation instrumentation, Weaver weaver, PoolCatalog catalog) {
    this.instrumentation = instrumentation;
    this.weaver = weaver;
    this.catalog = catalog;
  }

  /** Adds the classes that a second transformer would change. */
  public void alsoRetransform(Predicate<Class<?>> changes) {
    secondPassChanges = changes;
  }

  /** Weaves them, or with an inactive weaver, restores them. */
  public void update() {
    List<Class<?>> classes = new ArrayList<>();
    for (Class<?> type : instrumentation.getAllLoadedClasses()) {
      if (type.getClassLoader() != null && instrumentation.isModifiableClass(type)) {
        classes.add(type);
        weaver.learn(type);
      }
    }
    transform(classes);
  }

  /** A class may have loaded before the pool that it calls was discovered. */
  public void scheduleReweave(Class<?> caller) {
    synchronized (scheduled) {
      scheduled.putIfAbsent(caller, 0);
    }
  }

  public void reweaveScheduled() {
    List<Class<?>> due = new ArrayList<>();
    synchronized (scheduled) {
      for (Map.Entry<Class<?>, Integer> suspect : scheduled.entrySet()) {
        if (suspect.setValue(catalog.size()) != catalog.size()) {
          due.add(suspect.getKey());
        }
      }
    }
    transform(due);
  }

  /** All change in one step, so that no acquire is seen whose release would not be. */
  private void transform(List<Class<?>> classes) {
    List<Class<?>> changing = new ArrayList<>();
    Predicate<Class<?>> second = secondPassChanges;
    for (Class<?> type : classes) {
      if (weaver.wouldChange(type) || (second != null && second.test(type))) {
        changing.add(type);
      }
    }
    try {
      if (!changing.isEmpty()) {
        instrumentation.retransformClasses(changing.toArray(new Class<?>[0]));
      }
    } catch (UnmodifiableClassException | RuntimeException | LinkageError | InternalError some) {
      for (Class<?> type : changing) {
        try {
          instrumentation.retransformClasses(type);
        } catch (UnmodifiableClassException | RuntimeException | LinkageError | InternalError e) {
          weaver.couldNotWeave(Weaver.nameOf(type), e);
        }
      }
    }
  }
}
