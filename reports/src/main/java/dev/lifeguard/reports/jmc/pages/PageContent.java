package dev.lifeguard.reports.jmc.pages;

import dev.lifeguard.reports.jmc.Section;
import dev.lifeguard.reports.model.Formats;
import dev.lifeguard.reports.model.Severity;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmc.common.item.IItemFilter;

/**
 * A page: some sentences, a table, and below it the details of the selected row.
 *
 * @param details shown if there are no rows
 */
public record PageContent(
    List<String> sentences, List<String> columns, List<Row> rows, Details details) {

  /** A page that has only sentences. */
  public static PageContent of(String... sentences) {
    return new PageContent(List.of(sentences), List.of(), List.of(), Details.NONE);
  }

  /**
   * A row of the table.
   *
   * @param severity that of its worst finding, or null
   * @param events those that the Stack Trace view shows while it is selected
   */
  public record Row(
      List<Cell> cells, @Nullable Severity severity, Details details, IItemFilter events) {}

  /** A cell with a number is aligned right, and sorts by the number. */
  public record Cell(String text, @Nullable Double number) {
    static Cell of(String text) {
      return new Cell(text, null);
    }

    static Cell of(long count) {
      return new Cell(Formats.number(count), (double) count);
    }

    static Cell share(double share) {
      return new Cell(Formats.percent(share), share);
    }
  }

  /** Text, and below it charts over one span of time. */
  public record Details(List<Section> text, List<Chart> charts) {
    public static final Details NONE = new Details(List.of(), List.of());

    public boolean isEmpty() {
      return text.isEmpty() && charts.isEmpty();
    }
  }
}
