package dev.lifeguard.launcher;

import java.lang.instrument.Instrumentation;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import org.jspecify.annotations.Nullable;

/**
 * The agent's entry point, and its only class on the game's class path. It is compiled for Java 8,
 * so that an old JVM gets a sentence instead of a crash, and it names no other class of ours.
 */
public final class Launcher {
  private static final int OLDEST_JAVA = 17;

  /** Kept, so that an agent that is given twice, or attached again, is the same agent. */
  private static @Nullable Method agent;

  private static boolean gaveUp;

  private Launcher() {}

  public static void premain(@Nullable String options, Instrumentation instrumentation) {
    if (!gaveUp) {
      launch(options, instrumentation, false);
    }
  }

  public static void agentmain(@Nullable String options, Instrumentation instrumentation) {
    launch(options, instrumentation, true);
  }

  private static synchronized void launch(
      @Nullable String options, Instrumentation instrumentation, boolean attached) {
    try {
      String version = System.getProperty("java.specification.version");
      if (version.startsWith("1.") || Integer.parseInt(version) < OLDEST_JAVA) {
        giveUp("Java " + OLDEST_JAVA + " or newer is needed, and this is Java " + version);
      } else if (!hasJfr()) {
        giveUp("This Java runtime lacks the module jdk.jfr; add it, or use a full JDK");
      } else {
        agent().invoke(null, options, instrumentation, attached);
      }
    } catch (Throwable e) {
      giveUp("Could not start: " + (e instanceof InvocationTargetException ? e.getCause() : e));
    }
  }

  private static boolean hasJfr() {
    try {
      Class.forName("jdk.jfr.Name");
      return true;
    } catch (ClassNotFoundException trimmedAway) {
      return false;
    }
  }

  private static Method agent() throws ReflectiveOperationException {
    if (agent == null) {
      URL jar = Launcher.class.getProtectionDomain().getCodeSource().getLocation();
      ClassLoader platform =
          (ClassLoader) ClassLoader.class.getMethod("getPlatformClassLoader").invoke(null);
      agent =
          Class.forName(
                  "dev.lifeguard.agent.Agent", true, new URLClassLoader(new URL[] {jar}, platform))
              .getMethod("run", String.class, Instrumentation.class, boolean.class);
    }
    return agent;
  }

  private static void giveUp(String reason) {
    gaveUp = true;
    System.err.println("[lifeguard] " + reason + ". The game runs on, unwatched.");
  }
}
