package dev.lifeguard.agent.yaml;

/** Replaces control characters in a string from a file, so that it is safe to print. */
public final class PlainText {
  private PlainText() {}

  public static String of(String text) {
    return text.replaceAll("[\\p{C}\\p{Zl}\\p{Zp}]", "?");
  }
}
