package dev.lifeguard.reports.output;

import dev.lifeguard.agent.text.terminal.ControlCharacters;
import dev.lifeguard.reports.model.Severity;

/** Colours text, or does not. Either way, text that came from a game stays text. */
public enum AnsiColors {
  PLAIN,
  COLOUR;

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
    return this == COLOUR
        ? "\033[" + code + "m" + ControlCharacters.escape(text) + "\033[0m"
        : ControlCharacters.escape(text);
  }
}
