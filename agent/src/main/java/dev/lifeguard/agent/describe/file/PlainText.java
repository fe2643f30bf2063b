package dev.lifeguard.agent.describe.file;

/** Keeps words from a file on one line, and from steering the terminal. */
public final class PlainText {
  private PlainText() {}

  public static String of(String text) {
    return text.replaceAll("[\\p{C}\\p{Zl}\\p{Zp}]", "?");
  }
}
