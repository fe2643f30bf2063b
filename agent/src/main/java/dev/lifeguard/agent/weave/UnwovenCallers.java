package dev.lifeguard.agent.weave;

import dev.lifeguard.agent.catalog.UnwovenCallListener;
import java.lang.StackWalker.StackFrame;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;

/** Counts the stack walks that each class's calls to pools cost, to decide which to weave again. */
final class UnwovenCallers implements UnwovenCallListener {
  /** A quarter of the walks that a run may make before they are rationed. */
  static final int MANY_WALKS = 5_000;

  private static final class Caller {
    final Map<String, Integer> walksByMethod = new HashMap<>();
    boolean callsDiscoveredPool;
    int poolsWhenLastDue;
    boolean reachedManyWalks;
    boolean wasDueForWalks;
  }

  private final Map<Class<?>, Caller> callers = new WeakHashMap<>();

  @Override
  public void called(StackFrame caller, boolean poolWasDiscovered) {
    count(caller.getDeclaringClass(), caller.getMethodName(), poolWasDiscovered);
  }

  synchronized void count(Class<?> type, String method, boolean poolWasDiscovered) {
    Caller caller = callers.computeIfAbsent(type, unused -> new Caller());
    caller.callsDiscoveredPool |= poolWasDiscovered;
    caller.reachedManyWalks |= caller.walksByMethod.merge(method, 1, Integer::sum) >= MANY_WALKS;
  }

  /** The callers of discovered pools, each once for every size that the catalog has had. */
  synchronized List<Class<?>> dueForNewPools(int poolCount) {
    List<Class<?>> due = new ArrayList<>();
    for (Map.Entry<Class<?>, Caller> entry : callers.entrySet()) {
      Caller caller = entry.getValue();
      if (caller.callsDiscoveredPool && caller.poolsWhenLastDue != poolCount) {
        caller.poolsWhenLastDue = poolCount;
        due.add(entry.getKey());
      }
    }
    return due;
  }

  /** Whether any class has had a method reach {@link #MANY_WALKS} since the last call. */
  synchronized boolean anyBecameCostly() {
    boolean any = false;
    for (Caller caller : callers.values()) {
      any |= caller.reachedManyWalks && !caller.wasDueForWalks;
      caller.wasDueForWalks = caller.reachedManyWalks;
    }
    return any;
  }

  /** Whether one of the class's methods, other than these, has cost many walks. */
  synchronized boolean isCostlyOutside(Class<?> type, Set<String> methods) {
    Caller caller = callers.getOrDefault(type, new Caller());
    for (Map.Entry<String, Integer> walks : caller.walksByMethod.entrySet()) {
      if (walks.getValue() >= MANY_WALKS && !methods.contains(walks.getKey())) {
        return true;
      }
    }
    return false;
  }
}
