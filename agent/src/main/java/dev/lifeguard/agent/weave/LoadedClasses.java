package dev.lifeguard.agent.weave;

import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/** Brings classes that are already loaded up to date with the weaver. */
public final class LoadedClasses {
  private final Instrumentation instrumentation;
  private final Weaver weaver;
  private final Catalog catalog;

  /** Null until the strict level is first asked for. */
  volatile @Nullable StrictWeaver strict;

  /** Callers that brought no site, each with the size of the catalog when it was last woven. */
  private final Map<Class<?>, Integer> suspects = new WeakHashMap<>();

  public LoadedClasses(Instrumentation instrumentation, Weaver weaver, Catalog catalog) {
    this.instrumentation = instrumentation;
    this.weaver = weaver;
    this.catalog = catalog;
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
  public void suspect(Class<?> caller) {
    synchronized (suspects) {
      suspects.putIfAbsent(caller, 0);
    }
  }

  public void updateSuspects() {
    List<Class<?>> due = new ArrayList<>();
    synchronized (suspects) {
      for (Map.Entry<Class<?>, Integer> suspect : suspects.entrySet()) {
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
    StrictWeaver second = strict;
    for (Class<?> type : classes) {
      if (weaver.wouldChange(type) || (second != null && second.wouldChange(type))) {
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
