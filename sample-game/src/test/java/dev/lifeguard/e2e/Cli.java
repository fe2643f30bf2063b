package dev.lifeguard.e2e;

import java.nio.file.Path;

/** The shipped command line. */
public final class Cli {
  private Cli() {}

  /** A command that is yet to be run or started. */
  public static Game command(String... arguments) {
    return Game.jar(Build.CLI)
        .withoutAgent()
        // It is over before the optimising compiler or a concurrent collector would pay.
        .flags("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC")
        .args(arguments);
  }

  public static Run run(String... arguments) {
    return command(arguments).run();
  }

  public static Report report(Path recording) {
    return Report.parse(
        run("report", recording.toString(), "--format", "json").succeeded().stdout());
  }
}
