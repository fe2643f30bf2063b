package dev.lifeguard.agent.exit;

import dev.lifeguard.agent.jdk.JdkInternal;
import dev.lifeguard.agent.jdk.Privileged;
import dev.lifeguard.agent.ledger.exit.ExitHooks;
import dev.lifeguard.agent.record.Recorder;
import dev.lifeguard.agent.record.events.BoundedWait;
import java.lang.instrument.Instrumentation;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Orders the JVM's exit: first the game's shutdown hooks, which may still use pools, then our final
 * figures, and last JFR's own shutdown hook. Left alone, the JVM would run them all at once.
 *
 * <p>There is one for the JVM, and it stays after a detach, since it must still run JFR's hook.
 */
public final class JvmExit implements ExitHooks.Listener {
  /** How long another recording's dump waits for the game's hooks, which may be waiting for it. */
  public static final int HOOK_TIMEOUT_SECONDS = 10;

  private static final int MAX_CAUSES = 16;

  /**
   * Is told how the JVM ends, on the game's thread. It may block that thread for a bounded time.
   */
  public interface Listener {
    /** The game's shutdown hooks have finished, or else have run into the timeout. */
    void exiting(boolean hooksFinished);

    void halting();

    /** A native launcher may now end the process without shutting the JVM down. */
    void mainReturned();

    /** The current thread is dying of an {@link OutOfMemoryError}. */
    void outOfMemory();
  }

  private final ExitWeaver weaver;
  private volatile @Nullable Listener listener;
  private volatile @Nullable Thread jfrHook;
  private volatile boolean shuttingDown;
  private volatile boolean finished;
  private boolean hasFallbackHook;

  public JvmExit(Instrumentation instrumentation, boolean attached) {
    weaver = new ExitWeaver(instrumentation, attached);
    ExitHooks.setListener(this);
    weaver.install();
  }

  public void setListener(Listener current) {
    listener = current;
  }

  /** Does the part of the set-up that can run beside the game. Returns notes on what failed. */
  public List<String> prepare() {
    List<String> notes = new ArrayList<>();
    for (JdkInternal method :
        List.of(JdkInternal.RUN_SHUTDOWN_HOOKS, JdkInternal.HALT, JdkInternal.ADD_SHUTDOWN_HOOK)) {
      if (!weaver.isWoven(method)) {
        notes.add(method.missingNote());
      }
    }
    if (!weaver.isWoven(JdkInternal.RUN_SHUTDOWN_HOOKS) && !hasFallbackHook) {
      hasFallbackHook = true;
      Runtime.getRuntime().addShutdownHook(newThread(this::afterShutdownHooks));
    }
    return notes;
  }

  /** From now on, {@link Listener#outOfMemory} is called. */
  public void watchForOutOfMemory() {
    weaver.weaveThreadGroup();
  }

  @Override
  public boolean takeShutdownHook(Thread hook) {
    boolean taken = isJfrHook(hook) && !finished && weaver.isWoven(JdkInternal.RUN_SHUTDOWN_HOOKS);
    if (taken) {
      jfrHook = hook;
    }
    return taken;
  }

  @Override
  public void beforeShutdownHooks() {
    shuttingDown = true;
    Privileged.run(
        () -> {
          takeHookRegisteredEarlier();
          if (jfrHook != null && Recorder.hasOtherRecording()) {
            newThread(this::finishAfterTimeout).start();
          }
        });
  }

  @Override
  public void afterShutdownHooks() {
    finish(true);
  }

  @Override
  public void beforeHalt() {
    Listener current = listener;
    if (!finished && current != null) {
      current.halting();
    }
    // Without us, JFR's hook would have dumped the user's recordings beside the hook that halts.
    if (!finished && shuttingDown) {
      runJfrHook(TimeUnit.SECONDS.toNanos(HOOK_TIMEOUT_SECONDS));
    }
  }

  @Override
  public void mainReturned() {
    Listener current = listener;
    if (current != null) {
      current.mainReturned();
    }
  }

  @Override
  public void uncaught(Throwable thrown) {
    Listener current = listener;
    if (current != null && isOutOfMemory(thrown)) {
      current.outOfMemory();
    }
  }

  /** Engines wrap what they rethrow. {@code getCause} is not called, as a game may override it. */
  private static boolean isOutOfMemory(Throwable thrown) {
    Object next = thrown;
    for (int i = 0; i < MAX_CAUSES && next != null; i++) {
      if (next instanceof OutOfMemoryError) {
        return true;
      }
      next = JdkInternal.THROWABLE_CAUSE.get(next);
    }
    return false;
  }

  /** JFR may have started before the agent did. */
  private void takeHookRegisteredEarlier() {
    if (jfrHook == null && JdkInternal.SHUTDOWN_HOOKS.get(null) instanceof Map<?, ?> hooks) {
      for (Object hook : hooks.keySet().toArray()) {
        if (hook instanceof Thread thread
            && isJfrHook(thread)
            && Runtime.getRuntime().removeShutdownHook(thread)) {
          jfrHook = thread;
        }
      }
    }
  }

  private void finishAfterTimeout() {
    if (!BoundedWait.until(() -> finished, TimeUnit.SECONDS.toNanos(HOOK_TIMEOUT_SECONDS))) {
      finish(false);
    }
  }

  private synchronized void finish(boolean hooksFinished) {
    Listener current = listener;
    try {
      if (!finished && current != null) {
        current.exiting(hooksFinished);
      }
    } finally {
      finished = true;
      runJfrHook(Long.MAX_VALUE);
    }
  }

  private void runJfrHook(long timeoutNanos) {
    Thread hook = jfrHook;
    if (hook != null) {
      try {
        hook.start();
      } catch (IllegalThreadStateException startedByAnotherThread) {
        // It only remains to wait for it.
      }
      BoundedWait.until(() -> !hook.isAlive(), timeoutNanos);
    }
  }

  /** On Java 17 it is a plain thread that runs a {@link JdkInternal#JFR_SHUTDOWN_HOOK}. */
  private static boolean isJfrHook(Thread hook) {
    return hook.getName().equals("JFR Shutdown Hook");
  }

  /** It has a name, so that the numbers of the game's unnamed threads stay the same. */
  private static Thread newThread(Runnable task) {
    Thread thread = new Thread(null, task, "Lifeguard exit", 0, false);
    thread.setDaemon(true);
    return thread;
  }
}
