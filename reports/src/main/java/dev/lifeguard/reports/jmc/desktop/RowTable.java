package dev.lifeguard.reports.jmc.desktop;

import dev.lifeguard.agent.text.terminal.ControlCharacters;
import dev.lifeguard.reports.jmc.pages.Chart.Colour;
import dev.lifeguard.reports.jmc.pages.PageContent;
import dev.lifeguard.reports.jmc.pages.PageContent.Cell;
import dev.lifeguard.reports.jmc.pages.PageContent.Row;
import dev.lifeguard.reports.model.Severity;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.Font;
import org.eclipse.swt.graphics.FontData;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Table;
import org.eclipse.swt.widgets.TableColumn;
import org.eclipse.swt.widgets.TableItem;

/** A page's table. Each column is as wide as its text, and a click on its heading sorts by it. */
final class RowTable {
  private static final int COLUMN_PADDING = 6;

  private final Table table;
  private final Font bold;
  private final List<Row> rows;

  RowTable(Composite parent, PageContent content) {
    rows = new ArrayList<>(content.rows());
    table = new Table(parent, SWT.SINGLE | SWT.FULL_SELECTION | SWT.BORDER);
    table.setHeaderVisible(true);
    FontData font = table.getFont().getFontData()[0];
    font.setStyle(SWT.BOLD);
    bold = new Font(table.getDisplay(), font);
    table.addListener(SWT.Dispose, event -> bold.dispose());
    for (int i = 0; i < content.columns().size(); i++) {
      int index = i;
      TableColumn column = new TableColumn(table, isNumeric(i) ? SWT.RIGHT : SWT.LEFT);
      column.setText(content.columns().get(i));
      column.addListener(SWT.Selection, event -> sortBy(index));
    }
    fill();
    for (TableColumn column : table.getColumns()) {
      column.pack();
      column.setWidth(column.getWidth() + COLUMN_PADDING);
    }
  }

  /** The height at which every row shows, with room for a scroll bar. */
  int preferredHeight() {
    return table.getHeaderHeight() + (rows.size() + 1) * table.getItemHeight();
  }

  /** Calls the listener with the first row now, and later with each that the user selects. */
  void onSelection(Consumer<Row> listener) {
    table.addListener(SWT.Selection, event -> listener.accept((Row) event.item.getData()));
    // A highlight would hide the colour of the row's severity.
    if (rows.get(0).severity() == null) {
      table.select(0);
    }
    listener.accept(rows.get(0));
  }

  private boolean isNumeric(int column) {
    return rows.get(0).cells().get(column).number() != null;
  }

  private void sortBy(int column) {
    boolean again = table.getColumn(column).equals(table.getSortColumn());
    boolean descending = again ? table.getSortDirection() == SWT.UP : isNumeric(column);
    Comparator<Cell> ascending =
        Comparator.comparing(Cell::number, Comparator.nullsFirst(Comparator.<Double>naturalOrder()))
            .thenComparing(Cell::text);
    rows.sort(
        Comparator.comparing(
            row -> row.cells().get(column), descending ? ascending.reversed() : ascending));
    table.setSortColumn(table.getColumn(column));
    table.setSortDirection(descending ? SWT.DOWN : SWT.UP);
    table.removeAll();
    fill();
  }

  private void fill() {
    for (Row row : rows) {
      TableItem item = new TableItem(table, SWT.NONE);
      item.setData(row);
      item.setText(
          row.cells().stream()
              .map(cell -> ControlCharacters.escape(cell.text()))
              .toArray(String[]::new));
      if (row.severity() != null) {
        item.setFont(bold);
        item.setForeground(
            ChartPainter.colour(row.severity() == Severity.INFO ? Colour.ORANGE : Colour.RED));
      }
    }
  }
}
