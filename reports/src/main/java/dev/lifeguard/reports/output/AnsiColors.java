package dev.lifeguard.reports.output;

import dev.lifeguard.reports.model.Severity;

/** Colours text, or does not. Either way, text that came from a game stays text. */
public enum AnsiColors {
  PLAIN,
  COLOUR;

  /** Writes control and direction characters as escapes, so that a terminal cannot obey them. */
  public static String safe(String text) {
    StringBuilder safe = new StringBuilder(text.length());
    for (int i = 0; i < text.length(); i++) {
      char next = text.charAt(i);
      if (isPrintable(next)) {
        safe.append(next);
      } else {
        safe.append("\\u").append(Integer.toHexString(0x10000 | next), 1, 5);
      }
    }
    return safe.toString();
  }

  private static boolean isPrintable(char character) {
    return switch (Character.getType(character)) {
      case Character.CONTROL,
          Character.FORMAT,
          Character.LINE_SEPARATOR,
          Character.PARAGRAPH_SEPARATOR ->
          false;
      default -> true;
    };
  }

  String bold(String text) {
    return paint("1", text);
  }

  String faint(String text) {
    return paint("2", text);
  }

  String good(String text) {
    return paint("1;32", text);
  }

  String of(Severity severity, String text) {
    return paint(
        switch (severity) {
          case ERROR -> "1;31";
          case WARNING -> "1;33";
          case INFO -> "1;36";
        },
        text);
  }

  private String paint(String code, String text) {
    return this == COLOUR ? "\033[" + code + "m" + safe(text) + "\033[0m" : safe(text);
  }
}
