package dev.lifeguard.agent.weave;

import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;

/**
 * Finds the methods that stay on some thread's stack, such as a game's loop. Once a class is
 * retransformed, the JVM shows "Unknown Source" for every call in progress in that class, even if
 * the method's code has not changed.
 */
final class RunningMethods {
  private static final int SAMPLES = 16;
  private static final long PAUSE_NANOS = 2_000_000;

  private RunningMethods() {}

  /**
   * For each of these classes that is on a stack in every sample, the names of its methods there.
   * Calls that already show no source are ignored.
   */
  static Map<String, Set<String>> in(Collection<Class<?>> classes) {
    Set<String> names = new HashSet<>();
    for (Class<?> type : classes) {
      names.add(type.getName());
    }
    Map<String, Set<String>> running = new HashMap<>();
    for (Thread thread : names.isEmpty() ? new Thread[0] : allThreads()) {
      Map<String, Set<String>> onStack = thread == null ? Map.of() : sample(thread, names);
      for (int i = 1; i < SAMPLES && !onStack.isEmpty(); i++) {
        LockSupport.parkNanos(PAUSE_NANOS);
        onStack = sample(thread, onStack.keySet());
      }
      for (Map.Entry<String, Set<String>> entry : onStack.entrySet()) {
        entry.getValue().addAll(running.getOrDefault(entry.getKey(), Set.of()));
        running.put(entry.getKey(), entry.getValue());
      }
    }
    return running;
  }

  private static Map<String, Set<String>> sample(Thread thread, Set<String> classNames) {
    Map<String, Set<String>> found = new HashMap<>();
    for (StackTraceElement frame : thread.getStackTrace()) {
      if (frame.getFileName() != null && classNames.contains(frame.getClassName())) {
        Set<String> methods = found.getOrDefault(frame.getClassName(), new HashSet<>());
        methods.add(frame.getMethodName());
        found.put(frame.getClassName(), methods);
      }
    }
    return found;
  }

  /** Ends in nulls. {@code Thread.getAllStackTraces} would call each thread's {@code hashCode}. */
  private static Thread[] allThreads() {
    ThreadGroup root = Thread.currentThread().getThreadGroup();
    while (root.getParent() != null) {
      root = root.getParent();
    }
    Thread[] threads = new Thread[64];
    while (root.enumerate(threads) == threads.length) {
      threads = new Thread[2 * threads.length];
    }
    return threads;
  }
}
