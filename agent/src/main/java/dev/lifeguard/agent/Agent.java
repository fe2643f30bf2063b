package dev.lifeguard.agent;

import dev.lifeguard.agent.describe.PoolDescription;
import dev.lifeguard.agent.describe.file.PoolsFile;
import dev.lifeguard.agent.describe.file.PoolsFileException;
import dev.lifeguard.agent.text.Text;
import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.net.URISyntaxException;
import java.util.List;
import jdk.internal.vm.VMSupport;
import org.jspecify.annotations.Nullable;

/** Answers {@code -javaagent}, attach and detach. The launcher calls it in a loader of its own. */
public final class Agent {
  private static final int BAD_USAGE = 2;

  private static @Nullable InstalledWeavers weaving;
  private static @Nullable Session session;
  private static boolean ledgerDefined;
  private static boolean strictDefined;

  private Agent() {}

  /** Never throws: at launch that would abort the JVM, and on attach print a stack trace. */
  public static synchronized void run(
      @Nullable String text, Instrumentation instrumentation, boolean attached) {
    String result;
    try {
      BootClassInjector.openInternals(instrumentation);
      result =
          attached && "detach".equals(text) ? detach() : start(text, instrumentation, attached);
    } catch (Options.Mistake | PoolsFileException mistake) {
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
    answer("lifeguard.result", result);
  }

  private static String start(
      @Nullable String text, Instrumentation instrumentation, boolean attached)
      throws Options.Mistake,
          PoolsFileException,
          IOException,
          URISyntaxException,
          InterruptedException {
    Options options = Options.parse(text, ProcessHandle.current().pid());
    List<PoolDescription> described =
        options.pools() == null ? List.of() : PoolsFile.read(options.pools());
    // Given twice, it neither counts twice nor fails twice.
    if (session != null && !(attached && session.isFinished())) {
      return "already-attached";
    }
    if (session != null) {
      session.detach();
    }
    if (!ledgerDefined) {
      BootClassInjector.define(instrumentation, false);
      ledgerDefined = true;
    }
    if (options.strict() && !strictDefined) {
      BootClassInjector.define(instrumentation, true);
      strictDefined = true;
    }
    Session started = new Session(options, attached);
    session = started;
    try {
      if (weaving == null) {
        weaving = new InstalledWeavers(instrumentation);
      }
      started.watch(instrumentation, weaving, described);
    } catch (Throwable e) {
      started.abandon();
      throw e;
    }
    answer("lifeguard.file", options.file().toAbsolutePath().toString());
    answer("lifeguard.state", "watching");
    return "attached";
  }

  private static String detach() {
    if (session == null || session.isFinished()) {
      return "not-attached";
    }
    String trouble = session.detach();
    answer("lifeguard.state", "stopped");
    return trouble == null ? "detached" : "error: " + trouble;
  }

  /** The command line reads these through the attach API; the game cannot see them. */
  private static void answer(String key, String value) {
    VMSupport.getAgentProperties().setProperty(key, value);
  }
}
