package dev.lifeguard.reports.cli;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;

/** Bad usage or input. The user sees the message as one line, and the exit code is 2. */
public final class UsageException extends Exception {
  private static final long serialVersionUID = 1;

  /** The message is a sentence for the user. */
  public UsageException(String message) {
    super(message);
  }

  /** Such as {@code Cannot write out.json: permission denied.} */
  public UsageException(String attempt, IOException cause) {
    super(attempt + ": " + reason(cause) + ".", cause);
  }

  private static String reason(IOException cause) {
    if (cause instanceof NoSuchFileException) {
      return "no such file or folder";
    }
    if (cause instanceof AccessDeniedException) {
      return "permission denied";
    }
    return cause instanceof FileSystemException file && file.getReason() != null
        ? file.getReason()
        : String.valueOf(cause.getMessage());
  }
}
