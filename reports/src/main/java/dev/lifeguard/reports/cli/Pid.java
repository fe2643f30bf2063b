package dev.lifeguard.reports.cli;

import dev.lifeguard.agent.text.terminal.ControlCharacters;
import dev.lifeguard.reports.live.JvmList;
import dev.lifeguard.reports.live.RunningGame;
import java.io.IOException;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Parameters;

/** The running game that a command is given. */
final class Pid {
  private static final int MAX_DESCRIPTION = 120;

  @Parameters(
      arity = "0..1",
      paramLabel = "PID",
      description = "The game's process id. Leave it out for a list of the running JVMs.")
  private @Nullable Integer pid;

  /** Without an id it lists the JVMs, and still fails, since a script may have lost its id. */
  ProcessHandle process() throws UsageException {
    if (ModuleLayer.boot().findModule("jdk.attach").isEmpty()) {
      throw new UsageException(
          "This Java runtime cannot attach. Run lifeguard.jar with a full JDK.");
    } else if (pid == null) {
      Map<Long, String> jvms = JvmList.others();
      jvms.forEach(Pid::print);
      throw new UsageException(
          jvms.isEmpty()
              ? "No other JVM of yours is running. Start the game first."
              : "Run the command again with your game's process id from this list.");
    }
    // To the operating system, 0 and below mean whole groups of processes.
    return ProcessHandle.of(pid)
        .filter(process -> process.pid() > 0)
        .orElseThrow(
            () ->
                new UsageException(
                    "There is no process " + pid + ". Leave the id out for a list of the JVMs."));
  }

  RunningGame connect() throws UsageException, IOException {
    return RunningGame.connect(process());
  }

  @Override
  public String toString() {
    return String.valueOf(pid);
  }

  private static void print(long id, String program) {
    String shown =
        program.length() > MAX_DESCRIPTION
            ? program.substring(0, MAX_DESCRIPTION) + "..."
            : program;
    System.out.println(id + "  " + ControlCharacters.escape(shown));
  }
}
