package dev.lifeguard.agent.describe.file;

import java.nio.file.Path;

/** A {@code pools} file that cannot be used. The message is one line, ready to print. */
public final class PoolsFileException extends Exception {
  private static final long serialVersionUID = 1;

  PoolsFileException(Path file, String problem) {
    super(PlainText.of(file + ": " + problem));
  }

  PoolsFileException(Path file, int line, String problem) {
    super(PlainText.of(file + ", line " + line + ": " + problem));
  }
}
