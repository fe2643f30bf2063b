package dev.lifeguard.launcher;

import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.lang.reflect.InvocationTargetException;
import java.net.URISyntaxException;
import java.net.URL;
import org.jspecify.annotations.Nullable;

/**
 * The agent's entry point, and all of it that the game's class loader loads. It is compiled for
 * Java 8, so that an old JVM gets a message instead of a crash, and it names no class of ours
 * outside this package.
 */
public final class Launcher {
  private static final int OLDEST_JAVA = 17;

  /** Kept, so that an agent that is given twice, or attached again, is the same agent. */
  private static @Nullable ClassLoader loader;

  private static boolean gaveUp;

  /** For the JUnit extension; null until the JVM has loaded the agent. */
  private static volatile @Nullable Instrumentation granted;

  private static @Nullable Object testChecks;

  private Launcher() {}

  public static void premain(@Nullable String options, Instrumentation instrumentation) {
    if (!gaveUp) {
      launch(options, instrumentation, false);
    }
  }

  public static void agentmain(@Nullable String options, Instrumentation instrumentation) {
    if ("junit".equals(options)) {
      granted = instrumentation;
    } else {
      launch(options, instrumentation, true);
    }
  }

  /** What the JUnit extension works with, or null if it must attach the agent first. */
  public static synchronized @Nullable Object checkTests(String options) throws Throwable {
    if (testChecks == null && granted != null) {
      try {
        testChecks =
            agent()
                .getMethod("checkTests", String.class, Instrumentation.class)
                .invoke(null, options, granted);
      } catch (InvocationTargetException e) {
        throw e.getCause() == null ? e : e.getCause();
      }
    }
    return testChecks;
  }

  private static synchronized void launch(
      @Nullable String options, Instrumentation instrumentation, boolean attached) {
    granted = instrumentation;
    try {
      String version = System.getProperty("java.specification.version");
      if (version.startsWith("1.") || Integer.parseInt(version) < OLDEST_JAVA) {
        giveUp("Java " + OLDEST_JAVA + " or newer is needed, and this is Java " + version);
      } else if (!hasJfr(instrumentation)) {
        giveUp("This Java runtime lacks the module jdk.jfr; add it, or use a full JDK");
      } else {
        agent()
            .getMethod("run", String.class, Instrumentation.class, boolean.class)
            .invoke(null, options, instrumentation, attached);
      }
    } catch (Throwable e) {
      giveUp("Could not start: " + (e instanceof InvocationTargetException ? e.getCause() : e));
    }
  }

  /** A game that is started with {@code -m} gets only the modules that it requires. */
  private static boolean hasJfr(Instrumentation instrumentation)
      throws ReflectiveOperationException, IOException, URISyntaxException {
    try {
      Class.forName("jdk.jfr.Name");
      return true;
    } catch (ClassNotFoundException notResolved) {
      return (Boolean)
          Class.forName("dev.lifeguard.agent.jdk.JfrModule", true, loader())
              .getMethod("load", Instrumentation.class)
              .invoke(null, instrumentation);
    }
  }

  private static Class<?> agent()
      throws ReflectiveOperationException, IOException, URISyntaxException {
    return Class.forName("dev.lifeguard.agent.Agent", true, loader());
  }

  private static ClassLoader loader() throws IOException, URISyntaxException {
    if (loader == null) {
      URL jar = Launcher.class.getProtectionDomain().getCodeSource().getLocation();
      loader = new AgentLoader(jar);
    }
    return loader;
  }

  private static void giveUp(String reason) {
    gaveUp = true;
    System.err.println("[lifeguard] " + reason + ". The game runs on, unwatched.");
  }
}
