package dev.lifeguard.agent;

import dev.lifeguard.agent.baseline.Baseline;
import dev.lifeguard.agent.describe.PoolDescription;
import dev.lifeguard.agent.describe.file.PoolsFile;
import dev.lifeguard.agent.exit.JvmExit;
import dev.lifeguard.agent.heap.HeapAccess;
import dev.lifeguard.agent.jdk.JdkInternal;
import dev.lifeguard.agent.jdk.LegacySortSetting;
import dev.lifeguard.agent.judge.AcceptedFindings;
import dev.lifeguard.agent.judge.Judge;
import dev.lifeguard.agent.judge.testing.TestChecks;
import dev.lifeguard.agent.text.Text;
import dev.lifeguard.agent.yaml.YamlFileException;
import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.security.AccessController;
import java.security.PrivilegedAction;
import java.util.List;
import java.util.Objects;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/** Handles {@code -javaagent}, attach and detach. The launcher calls it in a loader of its own. */
public final class Agent {
  private static final int BAD_USAGE = 2;

  private static @Nullable InstalledWeavers weavers;
  private static @Nullable JvmExit jvmExit;
  private static @Nullable Session session;
  private static @Nullable TestSession testSession;
  private static Baseline baselineInForce = Baseline.NONE;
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

  /**
   * Returns the {@link TestChecks} for the JUnit extension. If nothing is watching yet, it starts
   * with these options, and records only if they name a file.
   */
  public static synchronized Object checkTests(String text, Instrumentation instrumentation)
      throws IOException, URISyntaxException {
    try {
      if (session == null && testSession == null) {
        JdkInternal.openAllTo(Agent.class.getModule(), instrumentation);
        start(text, instrumentation, true, Options.namesFile(text));
      }
    } catch (Options.InvalidOptionException | YamlFileException mistake) {
      throw new IllegalArgumentException(
          "lifeguard.options: " + Text.plain(String.valueOf(mistake.getMessage())));
    }
    InstalledWeavers installed = Objects.requireNonNull(weavers);
    Judge judge = session != null ? session.judge : Objects.requireNonNull(testSession).judge;
    HeapAccess heap = installed.newHeapAccess();
    return new TestChecks(
        judge,
        new AcceptedFindings(baselineInForce, judge, heap.loadedClasses()),
        installed.catalog.notes(),
        heap.layouts(),
        heap.fieldNames()::classCount,
        session != null ? session::whyFinished : TestSession::whyFinished);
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
          attached && "detach".equals(text)
              ? detach()
              : start(text, instrumentation, attached, true);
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
      @Nullable String text, Instrumentation instrumentation, boolean attached, boolean records)
      throws Options.InvalidOptionException, YamlFileException, IOException, URISyntaxException {
    long pid = ProcessHandle.current().pid();
    Options options = Options.parse(OptionsEncoding.decode(text, attached), pid);
    List<PoolDescription> described =
        options.pools() == null ? List.of() : PoolsFile.read(options.pools());
    Baseline baseline =
        options.baseline() == null ? Baseline.NONE : Baseline.read(options.baseline());
    if (testSession != null) {
      return "error: The JUnit extension watches this JVM. For a recording, add file= to lifeguard.options.";
    }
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
        LegacySortSetting.followSystemProperty(instrumentation);
      }
      new AdviceLoadingThread().start();
      weavers = new InstalledWeavers(instrumentation);
    }
    baselineInForce = baseline;
    if (!records) {
      testSession = TestSession.start(options, described, weavers);
      return "attached";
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
