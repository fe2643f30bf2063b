package dev.lifeguard.reports.model;

import java.util.Locale;

/** How much a finding matters, worst first. */
public enum Severity {
  ERROR,
  WARNING,
  INFO;

  /** The severity with this name. An unknown name is an error, so it cannot pass a check. */
  public static Severity of(String name) {
    return switch (name) {
      case "info" -> INFO;
      case "warning" -> WARNING;
      default -> ERROR;
    };
  }

  /** Its name in events and reports. */
  public String id() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** Whether this is a fault, which fails a check, and not a hint. */
  public boolean isFault() {
    return this != INFO;
  }
}
