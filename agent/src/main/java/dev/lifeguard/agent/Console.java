package dev.lifeguard.agent;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintStream;
import java.nio.charset.Charset;

/**
 * Prints our lines on stderr. Not through {@code System.err}, which the game may lock or replace.
 */
final class Console {
  private static final PrintStream ERR =
      new PrintStream(new FileOutputStream(FileDescriptor.err), false, stderrCharset());

  private Console() {}

  /** Opens the stream now, before the game can change the properties or forbid it. */
  static void open() {}

  static void print(String message) {
    ERR.print(("[lifeguard] " + message + '\n').replace("\n", System.lineSeparator()));
    ERR.flush();
  }

  /** The one that {@code System.err} has. Before Java 19 the property had another name. */
  private static Charset stderrCharset() {
    String name = System.getProperty("stderr.encoding", System.getProperty("sun.stderr.encoding"));
    try {
      return name == null ? Charset.defaultCharset() : Charset.forName(name);
    } catch (IllegalArgumentException unknownCharset) {
      return Charset.defaultCharset();
    }
  }
}
