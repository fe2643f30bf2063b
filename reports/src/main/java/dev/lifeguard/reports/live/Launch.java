package dev.lifeguard.reports.live;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;

/**
 * A command whose JVMs all get the agent. It shares our input and output. If we are told to stop,
 * as by Ctrl-C, we stay until the command has ended and {@link #finish} has been called.
 */
public final class Launch implements AutoCloseable {
  /** Ctrl-C reaches the command too; a signal sent to us alone is passed on after this long. */
  private static final long GRACE_SECONDS = 1;

  /** How long a game may take to end after the script that started it has. */
  private static final long STRAGGLER_SECONDS = 10;

  private final Process process;
  private final List<ProcessHandle> stopping = new CopyOnWriteArrayList<>();
  private final CompletableFuture<Integer> finished = new CompletableFuture<>();

  private Launch(Process process) {
    this.process = process;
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

  /** Waits for the command to end; returns its exit code. */
  public int waitFor() throws InterruptedException {
    int exitCode = process.waitFor();
    CompletableFuture.allOf(
            stopping.stream().map(ProcessHandle::onExit).toArray(CompletableFuture<?>[]::new))
        .completeOnTimeout(null, STRAGGLER_SECONDS, TimeUnit.SECONDS)
        .join();
    return exitCode;
  }

  /** Lets this JVM end with that exit code, and returns it. */
  public int finish(int exitCode) {
    finished.complete(exitCode);
    return exitCode;
  }

  @Override
  public void close() {
    finished.complete(2);
  }

  private void stop() {
    if (finished.isDone()) {
      return;
    }
    List<ProcessHandle> family = new ArrayList<>(process.descendants().toList());
    family.add(process.toHandle());
    stopping.addAll(family);
    process.onExit().completeOnTimeout(process, GRACE_SECONDS, TimeUnit.SECONDS).join();
    for (ProcessHandle member : family) {
      // Windows can only kill outright, which could cost the game its save file.
      if (member.supportsNormalTermination()) {
        member.destroy();
      }
    }
    Runtime.getRuntime().halt(finished.join());
  }
}
