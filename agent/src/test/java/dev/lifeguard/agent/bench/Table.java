package dev.lifeguard.agent.bench;

import java.util.Arrays;
import java.util.Locale;

/** Prints Markdown tables, a row at a time. */
final class Table {
  private Table() {}

  static void start(String... headings) {
    System.out.printf(
        "%n| %s |%n|---|%s%n", String.join(" | ", headings), "--:|".repeat(headings.length - 1));
  }

  @SuppressWarnings("AnnotateFormatMethod")
  static void row(String format, Object... cells) {
    System.out.println("| " + String.format(Locale.ROOT, format, cells) + " |");
  }

  static double median(double[] values) {
    double[] sorted = values.clone();
    Arrays.sort(sorted);
    return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
  }
}
