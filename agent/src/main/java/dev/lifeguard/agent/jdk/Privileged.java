package dev.lifeguard.agent.jdk;

import dev.lifeguard.agent.ledger.base.OwnCost;
import java.security.AccessController;
import java.security.PrivilegedAction;
import org.jspecify.annotations.Nullable;

/**
 * Runs the agent's code with the agent's own permissions. A security manager would otherwise also
 * check the game's frames further down the stack, and refuse. The code's time, and what it
 * allocates, are counted as the agent's.
 */
public final class Privileged {
  private Privileged() {}

  @SuppressWarnings("removal") // Games on Java 17 to 23 can still install a security manager.
  public static <T extends @Nullable Object> T get(PrivilegedAction<T> action) {
    long mark = OwnCost.beginExact();
    try {
      return System.getSecurityManager() == null
          ? action.run()
          : AccessController.doPrivileged(action);
    } finally {
      OwnCost.end(mark);
    }
  }

  /** Is called for each frame of a stack walk, so it skips the measuring where it can. */
  @SuppressWarnings("removal")
  public static @Nullable ClassLoader loaderOf(Class<?> type) {
    return System.getSecurityManager() == null
        ? type.getClassLoader()
        : Privileged.<@Nullable ClassLoader>get(type::getClassLoader);
  }

  public static void run(Runnable action) {
    get(
        () -> {
          action.run();
          return true;
        });
  }
}
