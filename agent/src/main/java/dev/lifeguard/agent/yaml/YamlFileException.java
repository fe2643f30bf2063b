package dev.lifeguard.agent.yaml;

import java.nio.file.Path;

/** A user's file that cannot be used. The message is one line, ready to print. */
public final class YamlFileException extends Exception {
  private static final long serialVersionUID = 1;

  public YamlFileException(Path file, String problem) {
    super(PlainText.of(file + ": " + problem));
  }

  YamlFileException(Path file, int line, String problem) {
    super(PlainText.of(file + ", line " + line + ": " + problem));
  }
}
