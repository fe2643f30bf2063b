package dev.lifeguard.fishing;

import dev.lifeguard.fishing.Options.UsageException;
import java.io.PrintStream;

/** Starts the game. */
public final class Main {
  private static final int BAD_USAGE = 2;

  private Main() {}

  public static void main(String[] args) {
    int exitCode = run(args, System.out, System.err);
    if (exitCode != 0) {
      System.exit(exitCode);
    }
  }

  static int run(String[] args, PrintStream out, PrintStream err) {
    try {
      Options options = Options.parse(args);
      if (options.help()) {
        Options.USAGE.lines().forEach(out::println);
      } else if (options.headless()) {
        Headless.play(options, out, err);
      } else {
        GameWindow.open(options, out, err);
      }
      return 0;
    } catch (UsageException e) {
      err.println("fishing: " + e.getMessage());
      return BAD_USAGE;
    }
  }
}
