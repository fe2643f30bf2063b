package dev.lifeguard.agent.bench;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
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

  /** The lowest and the highest, or one figure if they read the same. */
  static String range(String format, double[] values) {
    DoubleSummaryStatistics all = Arrays.stream(values).summaryStatistics();
    String low = String.format(Locale.ROOT, format, all.getMin());
    String high = String.format(Locale.ROOT, format, all.getMax());
    return low.equals(high) ? low : low + " to " + high;
  }

  static String target(double most, double measured) {
    String figure = BigDecimal.valueOf(most).stripTrailingZeros().toPlainString();
    return measured <= most ? figure : figure + ", missed";
  }

  /** What each run added to the baseline. */
  static double[] minusMedianOf(double[] values, double[] baseline) {
    double median = median(baseline);
    return Arrays.stream(values).map(value -> value - median).toArray();
  }

  static double median(double[] values) {
    double[] sorted = values.clone();
    Arrays.sort(sorted);
    return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
  }
}
