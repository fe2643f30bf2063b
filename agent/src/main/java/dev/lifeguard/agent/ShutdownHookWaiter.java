package dev.lifeguard.agent;

import dev.lifeguard.agent.record.events.BoundedWait;
import java.lang.reflect.Field;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import jdk.internal.misc.Unsafe;

/**
 * The JVM's exit. It runs all shutdown hooks at once, JFR's among them, so our last figures must
 * wait for the game's hooks, which may still use pools.
 */
final class ShutdownHookWaiter {
  /** A hook may never end, or may itself be waiting for JFR. */
  private static final int TIMEOUT_SECONDS = 5;

  static final String HOOKS_TOO_SLOW =
      "The game's shutdown hooks were still running after "
          + TIMEOUT_SECONDS
          + " seconds; what they did later is not counted.";

  /** The JVM's own map, which it lets go of as it starts the hooks, and then leaves unchanged. */
  private final Map<?, ?> hooks = registeredHooks();

  /** Named, so that the numbers of the game's threads stay the same. */
  private final Thread probe = new Thread(null, null, "Lifeguard probe", 0, false);

  boolean isInProgress() {
    try {
      Runtime.getRuntime().removeShutdownHook(probe);
      return false;
    } catch (IllegalStateException inProgress) {
      return true;
    }
  }

  /** Returns false if the wait ran out. Only a hook waits, since all others may be waited for. */
  boolean awaitGamesHooks() {
    return !hooks.containsKey(Thread.currentThread())
        || BoundedWait.until(this::othersHaveEnded, TimeUnit.SECONDS.toNanos(TIMEOUT_SECONDS));
  }

  private boolean othersHaveEnded() {
    for (Object hook : hooks.keySet()) {
      if (hook != Thread.currentThread() && ((Thread) hook).getState() != Thread.State.TERMINATED) {
        return false;
      }
    }
    return true;
  }

  private static Map<?, ?> registeredHooks() {
    try {
      Field field = Class.forName("java.lang.ApplicationShutdownHooks").getDeclaredField("hooks");
      Unsafe unsafe = Unsafe.getUnsafe();
      Object map =
          unsafe.getReference(unsafe.staticFieldBase(field), unsafe.staticFieldOffset(field));
      return map instanceof Map<?, ?> found ? found : Map.of();
    } catch (ReflectiveOperationException anotherJdk) {
      return Map.of();
    }
  }
}
