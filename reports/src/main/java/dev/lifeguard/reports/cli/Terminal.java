package dev.lifeguard.reports.cli;

import dev.lifeguard.reports.output.AnsiColors;
import java.io.Console;
import java.util.function.IntConsumer;
import picocli.CommandLine.Help.Ansi;

/** What standard output can show. */
final class Terminal {
  private static final int BAR_WIDTH = 30;

  private Terminal() {}

  /** Whether a person is looking at standard output. */
  // From Java 22 a console may be no terminal, and isTerminal cannot be called by name from 17.
  @SuppressWarnings("SystemConsoleNull")
  static boolean isPresent() {
    Console console = System.console();
    try {
      return console != null && (boolean) Console.class.getMethod("isTerminal").invoke(console);
    } catch (ReflectiveOperationException beforeJava22) {
      return true;
    }
  }

  /** Whether it obeys escapes. Picocli knows which terminals do, and heeds NO_COLOR. */
  static boolean obeysEscapes() {
    return isPresent() && Ansi.AUTO.enabled();
  }

  static AnsiColors colors() {
    return obeysEscapes() ? AnsiColors.COLOUR : AnsiColors.PLAIN;
  }

  /** Draws a bar that goes away when it is full; draws nothing for one file or off a terminal. */
  static IntConsumer progress(int files) {
    if (files < 2 || !isPresent()) {
      return done -> {};
    }
    return done -> {
      int filled = done * BAR_WIDTH / files;
      String bar =
          "Reading ["
              + "#".repeat(filled)
              + " ".repeat(BAR_WIDTH - filled)
              + "] "
              + done
              + "/"
              + files;
      System.out.print((done < files ? bar : " ".repeat(bar.length())) + "\r");
      System.out.flush();
    };
  }
}
