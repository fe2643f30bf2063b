package dev.lifeguard.reports.live;

import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/**
 * Runs a command so that all its JVMs get the agent. It shares our input and output. If we are told
 * to stop, as by Ctrl-C, we stay until the command has ended and {@link #finish} has been called.
 */
public final class Launch {
  /** Ctrl-C reaches the command too; a signal sent to us alone is passed on after this long. */
  private static final long GRACE_SECONDS = 1;

  private static final long POLL_MILLIS = 200;

  private final Process process;
  private final Set<ProcessHandle> processTree = ConcurrentHashMap.newKeySet();
  private final CompletableFuture<Integer> finished = new CompletableFuture<>();

  private Launch(Process process) {
    this.process = process;
    processTree.add(process.toHandle());
  }

  /** Starts the command. The exception's message is a sentence for the user. */
  public static Launch start(List<String> command, AgentOptions options) throws IOException {
    ProcessBuilder builder = new ProcessBuilder(command).inheritIO();
    // Only the environment reaches JVMs behind scripts, launchers and native executables. A quote
    // within the option is written between quotes of the other kind.
    String option = "-javaagent:" + AgentJar.unpack() + "=" + options;
    String quoted = '"' + option.replace("\"", "\"'\"'\"") + '"';
    builder.environment().merge("JAVA_TOOL_OPTIONS", quoted, (theirs, ours) -> ours + " " + theirs);
    Launch launch = new Launch(builder.start());
    Runtime.getRuntime().addShutdownHook(new Thread(launch::stop, "lifeguard-stop"));
    return launch;
  }

  /**
   * Waits for the command, and for any game that it was seen to start and has left running, of
   * which the listener is told. Returns the command's exit code.
   */
  public int waitFor(Consumer<ProcessHandle> leftRunning) throws InterruptedException {
    // Once a process has ended, nothing tells which were its children.
    do {
      updateProcessTree();
    } while (!process.waitFor(POLL_MILLIS, TimeUnit.MILLISECONDS));
    for (ProcessHandle member : processTree) {
      if (isGame(member)) {
        leftRunning.accept(member);
        while (isGame(member)) {
          Thread.sleep(POLL_MILLIS);
        }
      }
    }
    return process.exitValue();
  }

  /** Lets this JVM end, with that exit code. */
  public void finish(int exitCode) {
    finished.complete(exitCode);
  }

  private void updateProcessTree() {
    processTree.removeIf(member -> !member.isAlive());
    process.descendants().forEach(processTree::add);
  }

  /** A build tool's daemon is meant to stay, so a JVM whose arguments are unknown may be one. */
  private static boolean isGame(ProcessHandle member) {
    String line = member.info().commandLine().orElse("daemon").toLowerCase(Locale.ROOT);
    return JvmProbe.isNamedJava(member) && !line.contains("daemon");
  }

  private void stop() {
    if (finished.isDone()) {
      return;
    }
    updateProcessTree();
    process.onExit().completeOnTimeout(process, GRACE_SECONDS, TimeUnit.SECONDS).join();
    for (ProcessHandle member : processTree) {
      // Windows can only kill outright, which could cost the game its save file.
      if (member.supportsNormalTermination() && (member.pid() == process.pid() || isGame(member))) {
        member.destroy();
      }
    }
    Runtime.getRuntime().halt(finished.join());
  }
}
