package dev.lifeguard.agent.ledger.exit;

import org.jspecify.annotations.Nullable;

/** The methods that woven code calls as the JVM ends. None of them throws. */
public final class ExitHooks {
  /** Receives the calls, on the game's thread. */
  public interface Listener {
    /** Returns true to keep the JVM from registering the hook; the listener must then run it. */
    boolean takeShutdownHook(Thread hook);

    void beforeShutdownHooks();

    void afterShutdownHooks();

    void beforeHalt();

    void mainReturned();

    /** The current thread is dying of {@code thrown}. The heap may be full. */
    void uncaught(Throwable thrown);
  }

  private static volatile @Nullable Listener listener;

  private ExitHooks() {}

  public static void setListener(Listener added) {
    listener = added;
  }

  public static boolean takeShutdownHook(@Nullable Thread hook) {
    Listener current = listener;
    try {
      return current != null && hook != null && current.takeShutdownHook(hook);
    } catch (Throwable ignored) {
      return false;
    }
  }

  public static void beforeShutdownHooks() {
    call(Callback.BEFORE_HOOKS, null);
  }

  public static void afterShutdownHooks() {
    call(Callback.AFTER_HOOKS, null);
  }

  public static void beforeHalt() {
    call(Callback.BEFORE_HALT, null);
  }

  public static void mainReturned() {
    call(Callback.MAIN_RETURNED, null);
  }

  public static void uncaught(@Nullable Throwable thrown) {
    call(Callback.UNCAUGHT, thrown);
  }

  private static void call(int callback, @Nullable Throwable thrown) {
    Listener current = listener;
    if (current == null) {
      return;
    }
    try {
      switch (callback) {
        case Callback.BEFORE_HOOKS -> current.beforeShutdownHooks();
        case Callback.AFTER_HOOKS -> current.afterShutdownHooks();
        case Callback.BEFORE_HALT -> current.beforeHalt();
        case Callback.MAIN_RETURNED -> current.mainReturned();
        default -> {
          if (thrown != null) {
            current.uncaught(thrown);
          }
        }
      }
    } catch (Throwable ignored) {
      // The JVM must end as it would without us. The recording then says that it was cut short.
    }
  }

  /** Plain numbers, because a lambda or an enum would have to be loaded while the heap is full. */
  private static final class Callback {
    static final int BEFORE_HOOKS = 0;
    static final int AFTER_HOOKS = 1;
    static final int BEFORE_HALT = 2;
    static final int MAIN_RETURNED = 3;
    static final int UNCAUGHT = 4;
  }
}
