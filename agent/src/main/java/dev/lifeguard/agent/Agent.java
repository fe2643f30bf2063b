package dev.lifeguard.agent;

import dev.lifeguard.agent.baseline.Baseline;
import dev.lifeguard.agent.describe.PoolDescription;
import dev.lifeguard.agent.describe.file.PoolsFile;
import dev.lifeguard.agent.exit.JvmExit;
import dev.lifeguard.agent.jdk.JdkInternal;
import dev.lifeguard.agent.jdk.LegacySortSetting;
import dev.lifeguard.agent.text.Text;
import dev.lifeguard.agent.yaml.YamlFileException;
import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.security.AccessController;
import java.security.PrivilegedAction;
import java.util.List;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/** Handles {@code -javaagent}, attach and detach. The launcher calls it in a loader of its own. */
public final class Agent {
  private static final int BAD_USAGE = 2;

  private static @Nullable InstalledWeavers weavers;
  private static @Nullable JvmExit jvmExit;
  private static @Nullable Session session;
  private static boolean ledgerDefined;
  private static boolean strictDefined;

  private Agent() {}

  /** Never throws: at launch that would abort the JVM, and on attach print a stack trace. */
  @SuppressWarnings("removal")
  public static void run(@Nullable String text, Instrumentation instrumentation, boolean attached) {
    // Our thread inherits these permissions, and needs them if the game adds a security manager.
    PrivilegedAction<String> action = () -> handle(text, instrumentation, attached);
    AccessController.doPrivileged(action);
  }

  /** Tells {@code watch} and {@code detach} where the recording is. */
  static void publishFile(Path file) {
    publish("lifeguard.file", file.toAbsolutePath().toString());
  }

  /**
   * Tells the command line that there is nothing to detach from, and whether a file was written.
   */
  static void publishStopped(boolean hasFile) {
    publish("lifeguard.state", "stopped");
    if (!hasFile) {
      publish("lifeguard.file", "");
    }
  }

  private static synchronized String handle(
      @Nullable String text, Instrumentation instrumentation, boolean attached) {
    String result;
    try {
      Console.open();
      JdkInternal.openAllTo(Agent.class.getModule(), instrumentation);
      result =
          attached && "detach".equals(text) ? detach() : start(text, instrumentation, attached);
    } catch (Options.InvalidOptionException | YamlFileException mistake) {
      result = "error: " + Text.plain(String.valueOf(mistake.getMessage()));
      if (!attached) {
        Console.print(Text.plain(String.valueOf(mistake.getMessage())));
        System.exit(BAD_USAGE);
      }
    } catch (Throwable e) {
      String reason = Text.plain(FirstFailure.reason(e));
      result = "error: " + reason;
      if (!attached) {
        Console.print("Could not start: " + reason + ". The game runs on, unwatched.");
      }
    }
    publish("lifeguard.result", result);
    return result;
  }

  private static String start(
      @Nullable String text, Instrumentation instrumentation, boolean attached)
      throws Options.InvalidOptionException, YamlFileException, IOException, URISyntaxException {
    long pid = ProcessHandle.current().pid();
    Options options = Options.parse(OptionsEncoding.decode(text, attached), pid);
    List<PoolDescription> described =
        options.pools() == null ? List.of() : PoolsFile.read(options.pools());
    Baseline baseline =
        options.baseline() == null ? Baseline.NONE : Baseline.read(options.baseline());
    // Given twice, it neither counts twice nor fails twice.
    if (session != null && !(attached && session.isFinished())) {
      return "already-attached";
    }
    if (session != null) {
      session.detach();
    }
    defineBootClasses(instrumentation, options.strict());
    if (weavers == null) {
      if (!attached) {
        LegacySortSetting.followSystemProperty();
      }
      weavers = new InstalledWeavers(instrumentation);
    }
    if (jvmExit == null) {
      jvmExit = new JvmExit(instrumentation, attached);
    }
    session = new Session(options, baseline, attached, instrumentation, weavers, jvmExit, pid);
    publishFile(options.file());
    session.start(described);
    jvmExit.setListener(session);
    publish("lifeguard.state", "watching");
    return "attached";
  }

  private static void defineBootClasses(Instrumentation instrumentation, boolean strict)
      throws IOException, URISyntaxException {
    if (!JdkInternal.UNSAFE.isPresent()) {
      throw new IOException("this JDK lacks " + JdkInternal.UNSAFE.signature());
    }
    if (!ledgerDefined) {
      BootClassInjector.define(instrumentation, false);
      ledgerDefined = true;
    }
    if (strict && !strictDefined) {
      BootClassInjector.define(instrumentation, true);
      strictDefined = true;
    }
  }

  private static String detach() {
    if (session == null || session.isFinished()) {
      return "not-attached";
    }
    String failure = session.detach();
    return failure == null ? "detached" : "error: " + failure;
  }

  /** The command line reads these through the attach API; the game cannot see them. */
  private static void publish(String key, String value) {
    if (JdkInternal.AGENT_PROPERTIES.invoke(null) instanceof Properties properties) {
      properties.setProperty(key, value);
    }
  }
}
