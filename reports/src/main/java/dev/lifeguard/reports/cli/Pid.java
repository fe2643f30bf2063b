package dev.lifeguard.reports.cli;

import dev.lifeguard.reports.live.RunningGame;
import java.io.IOException;
import picocli.CommandLine.Parameters;

/** The running game that a command is given. */
final class Pid {
  @Parameters(paramLabel = "PID", description = "The game's process id, as jps shows it.")
  private int pid;

  ProcessHandle process() throws UsageException {
    // To the operating system, 0 and below mean whole groups of processes.
    return ProcessHandle.of(pid)
        .filter(process -> pid > 0)
        .orElseThrow(
            () -> new UsageException("There is no process " + pid + ". 'jps' lists the JVMs."));
  }

  RunningGame connect() throws UsageException, IOException {
    if (ModuleLayer.boot().findModule("jdk.attach").isEmpty()) {
      throw new UsageException(
          "This Java runtime cannot attach. Run lifeguard.jar with a full JDK.");
    }
    return RunningGame.connect(process());
  }

  @Override
  public String toString() {
    return Integer.toString(pid);
  }
}
