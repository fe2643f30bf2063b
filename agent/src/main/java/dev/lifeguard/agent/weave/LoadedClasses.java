package dev.lifeguard.agent.weave;

import dev.lifeguard.agent.catalog.Catalog;
import dev.lifeguard.agent.catalog.ReplacedMethodLines;
import dev.lifeguard.agent.catalog.UnwovenCallListener;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Brings classes that are already loaded up to date with the weaver. A class with a method that
 * keeps running is left as it is for as long as that lasts (see {@link RunningMethods}), unless
 * counts, checks or many lines depend on changing it. Its calls get their lines from stack walks.
 */
public final class LoadedClasses {
  /** Each try pauses the game's threads briefly, and a main loop never ends. */
  private static final int MAX_TICKS_BETWEEN_TRIES = 64;

  private final Instrumentation instrumentation;
  private final Weaver weaver;
  private final Catalog catalog;

  /** Null until the strict level is first asked for. */
  private volatile @Nullable Predicate<Class<?>> secondPassChanges;

  private final UnwovenCallers unwovenCallers = new UnwovenCallers();

  private final Set<Class<?>> loadedBeforeAgent = Collections.newSetFromMap(new WeakHashMap<>());
  private final Set<Class<?>> retransformed = Collections.newSetFromMap(new WeakHashMap<>());

  private final Set<Class<?>> postponed = Collections.newSetFromMap(new WeakHashMap<>());
  private boolean updatedBefore;
  private int ticksSincePostponing;

  public LoadedClasses(Instrumentation instrumentation, Weaver weaver, Catalog catalog) {
    this.instrumentation = instrumentation;
    this.weaver = weaver;
    this.catalog = catalog;
  }

  /** Adds the classes that a second transformer would change. */
  public void alsoRetransform(Predicate<Class<?>> changes) {
    secondPassChanges = changes;
  }

  /** Weaves them, or with an inactive weaver, restores them. */
  public synchronized void update() {
    List<Class<?>> classes = new ArrayList<>();
    for (Class<?> type : instrumentation.getAllLoadedClasses()) {
      if (type.getClassLoader() != null && instrumentation.isModifiableClass(type)) {
        classes.add(type);
        weaver.learn(type);
      }
    }
    if (!updatedBefore) {
      updatedBefore = true;
      loadedBeforeAgent.addAll(classes);
    }
    postponed.clear();
    ticksSincePostponing = 0;
    transform(classes, true);
  }

  public UnwovenCallListener unwovenCallListener() {
    return unwovenCallers;
  }

  /** Retries postponed classes, and weaves callers of new pools. Called about once a second. */
  public synchronized void reweaveScheduled() {
    List<Class<?>> due = unwovenCallers.dueForNewPools(catalog.pools().size());
    due.removeIf(postponed::contains);
    boolean changed = unwovenCallers.anyBecameCostly() || !due.isEmpty();
    ticksSincePostponing = changed ? 0 : ticksSincePostponing + 1;
    if (Integer.bitCount(ticksSincePostponing) == 1
        || ticksSincePostponing % MAX_TICKS_BETWEEN_TRIES == 0) {
      due.addAll(postponed);
      postponed.clear();
    }
    transform(due, false);
  }

  private void transform(List<Class<?>> classes, boolean atStartOrEnd) {
    List<Class<?>> changing = new ArrayList<>();
    for (Class<?> type : classes) {
      if (weaver.needOf(type) != WeavingNeed.NONE || secondPassChanges(type)) {
        changing.add(type);
      }
    }
    Map<String, Set<String>> running = RunningMethods.in(changing);
    List<Class<?>> now = new ArrayList<>();
    for (Class<?> type : changing) {
      Set<String> methods = running.get(type.getName());
      if (methods == null) {
        now.add(type);
      } else if (atStartOrEnd ? cannotWait(type, methods) : isLosingLines(type, methods)) {
        now.add(type);
        keepLines(type, methods);
      } else {
        postponed.add(type);
        noteIfUnchecked(type);
      }
    }
    retransform(now);
  }

  private boolean secondPassChanges(Class<?> type) {
    Predicate<Class<?>> second = secondPassChanges;
    return second != null && second.test(type);
  }

  private boolean isStrict(Class<?> type) {
    return weaver.isActive() && secondPassChanges(type);
  }

  /** No stack walk can stand in for a pool's own hooks, or for the strict level's checks. */
  private boolean cannotWait(Class<?> type, Set<String> runningMethods) {
    return weaver.needOf(type) == WeavingNeed.COUNTS
        || (isStrict(type) && weaver.callsPoolsOutside(type, runningMethods));
  }

  /** Stack walks are rationed, so the busy methods of a loop's class would soon have no lines. */
  private boolean isLosingLines(Class<?> type, Set<String> runningMethods) {
    return hasOriginalCode(type) && unwovenCallers.isCostlyOutside(type, runningMethods);
  }

  private boolean hasOriginalCode(Class<?> type) {
    // The strict level changes every class as it loads.
    return !retransformed.contains(type)
        && (loadedBeforeAgent.contains(type) || (secondPassChanges == null && !weaver.wove(type)));
  }

  private void noteIfUnchecked(Class<?> type) {
    if (hasOriginalCode(type) && isStrict(type) && !catalog.sites().isLibrary(type.getName())) {
      catalog
          .notes()
          .add(
              type.getName()
                  + " was running when the agent attached, so the strict level did not check it"
                  + " until it had left the stack. Use -javaagent to have all code checked.");
    }
  }

  private void keepLines(Class<?> type, Set<String> runningMethods) {
    if (hasOriginalCode(type)) {
      ReplacedMethodLines.expect(type, runningMethods);
    } else {
      ReplacedMethodLines.expectWoven(type, runningMethods);
    }
    catalog
        .notes()
        .add(
            type.getName()
                + " had to be changed while it was running. The game's own stack traces show"
                + " Unknown Source for its calls that were in progress. Use -javaagent to avoid that.");
  }

  /** All change in one step, so that no acquire is seen whose release would not be. */
  private void retransform(List<Class<?>> classes) {
    retransformed.addAll(classes);
    try {
      if (!classes.isEmpty()) {
        instrumentation.retransformClasses(classes.toArray(new Class<?>[0]));
      }
    } catch (UnmodifiableClassException | RuntimeException | LinkageError | InternalError some) {
      for (Class<?> type : classes) {
        try {
          instrumentation.retransformClasses(type);
        } catch (UnmodifiableClassException | RuntimeException | LinkageError | InternalError e) {
          weaver.couldNotWeave(Weaver.nameOf(type), e);
        }
      }
    }
  }
}
