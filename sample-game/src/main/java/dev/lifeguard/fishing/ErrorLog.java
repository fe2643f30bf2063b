package dev.lifeguard.fishing;

import java.io.PrintStream;

/** No player should lose a game to a failed clean-up: this prints the first, and counts them. */
final class ErrorLog {
  private final PrintStream log;
  private long count;

  ErrorLog(PrintStream log) {
    this.log = log;
  }

  void add(RuntimeException error) {
    if (count++ == 0) {
      log.println("fishing: playing on after an error: " + error.getMessage());
    }
  }

  long count() {
    return count;
  }
}
