package dev.lifeguard.agent;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintStream;

/** Our lines on stderr. Not through {@code System.err}, which the game may lock or redirect. */
final class Console {
  private static final PrintStream ERR = new PrintStream(new FileOutputStream(FileDescriptor.err));

  private Console() {}

  static void print(String message) {
    ERR.print(("[lifeguard] " + message + '\n').replace("\n", System.lineSeparator()));
    ERR.flush();
  }
}
