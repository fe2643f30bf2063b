package dev.lifeguard.agent;

import dev.lifeguard.agent.catalog.CoverageNotes;
import dev.lifeguard.agent.record.WatchingStopped;
import dev.lifeguard.agent.record.file.TargetFile;
import dev.lifeguard.agent.text.Text;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Keeps the first reason why watching stopped early. Later ones mostly follow from it. */
final class FirstFailure {
  private final TargetFile file;
  private final CoverageNotes notes;
  private volatile @Nullable Throwable cause;
  private @Nullable String message;

  FirstFailure(TargetFile file, CoverageNotes notes) {
    this.file = file;
    this.notes = notes;
  }

  boolean happened() {
    return cause != null;
  }

  /** Does nothing for null. It allocates nothing, since the heap may be full. */
  synchronized void report(@Nullable Throwable thrown) {
    if (cause == null) {
      cause = thrown;
    }
  }

  /** The sentences for the user, which the report gets as a note; null if nothing has failed. */
  synchronized @Nullable String message() {
    Throwable first = cause;
    if (message == null && first != null) {
      message = Text.plain(describe(first) + ". The game runs on, unwatched.");
      notes.add(message);
    }
    return message;
  }

  private String describe(Throwable first) {
    if (first instanceof IOException failure) {
      return "Cannot write " + file.path() + ": " + reason(failure);
    } else if (first instanceof WatchingStopped) {
      return "Stopped watching: " + first.getMessage();
    } else if (first instanceof StackOverflowError || first instanceof OutOfMemoryError) {
      return "Stopped watching: the game ran out of "
          + (first instanceof OutOfMemoryError ? "memory" : "stack")
          + " while an operation was being counted";
    }
    return "Stopped watching after an error: " + first;
  }

  /** The message of some exceptions is only a path, and their class is the reason. */
  static String reason(Throwable thrown) {
    return thrown.getClass() == IOException.class
        ? String.valueOf(thrown.getMessage())
        : thrown.toString();
  }
}
