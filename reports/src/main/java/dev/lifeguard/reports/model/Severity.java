package dev.lifeguard.reports.model;

import java.util.Locale;

/** How much a finding matters, worst first. */
public enum Severity {
  ERROR,
  WARNING,
  INFO;

  /** The severity that a word names. An unknown word is an error, so it cannot pass a check. */
  public static Severity of(String word) {
    return switch (word) {
      case "info" -> INFO;
      case "warning" -> WARNING;
      default -> ERROR;
    };
  }

  /** The word in events and reports. */
  public String word() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** Whether this is a fault, which fails a check, and not a hint. */
  public boolean isFault() {
    return this != INFO;
  }
}
