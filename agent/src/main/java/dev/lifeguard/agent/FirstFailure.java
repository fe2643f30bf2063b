package dev.lifeguard.agent;

import dev.lifeguard.agent.catalog.CoverageNotes;
import dev.lifeguard.agent.text.Text;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** What ended the watching early. Only the first cause is told: the game's output gets one line. */
final class FirstFailure {
  private final Path file;
  private @Nullable CoverageNotes notes;
  private @Nullable String message;
  private volatile boolean happened;

  FirstFailure(Path file) {
    this.file = file;
  }

  /** The report is to say it too. */
  synchronized void alsoAddTo(CoverageNotes forReport) {
    notes = forReport;
  }

  boolean happened() {
    return happened;
  }

  void markReported() {
    happened = true;
  }

  synchronized @Nullable String message() {
    return message;
  }

  /** Never throws, because JFR would print that on the game's stdout. Null is no trouble. */
  synchronized void report(@Nullable Throwable cause) {
    if (cause == null || happened) {
      return;
    }
    try {
      message = Text.plain(describe(cause) + ". The game runs on, unwatched.");
      if (notes != null) {
        notes.add(message);
      }
      Console.print(message);
    } catch (VirtualMachineError noRoomForWords) {
      // The report still says that the run was cut short.
    }
    happened = true;
  }

  private String describe(Throwable cause) {
    if (cause instanceof IOException failure) {
      return "Cannot write " + file + ": " + reason(failure);
    } else if (cause instanceof StackOverflowError || cause instanceof OutOfMemoryError) {
      return "Stopped watching: the game ran out of "
          + (cause instanceof OutOfMemoryError ? "memory" : "stack")
          + " while an operation was being counted";
    }
    return "Stopped watching after an error: " + cause;
  }

  /** The message of some exceptions is only a path, and their class is the reason. */
  static String reason(Throwable cause) {
    return cause.getClass() == IOException.class
        ? String.valueOf(cause.getMessage())
        : cause.toString();
  }
}
