package dev.lifeguard.reports.output;

import dev.lifeguard.agent.text.terminal.ControlCharacters;
import java.util.List;

/** Lines, paragraphs and tables for a terminal. */
final class TextPage {
  private static final int WIDTH = 100;

  private final StringBuilder text = new StringBuilder();

  /** Takes text that an {@link AnsiColors} has made safe. */
  void line(String inked) {
    text.append(inked).append(System.lineSeparator());
  }

  void blank() {
    line("");
  }

  /** Wraps the words under the end of the lead. */
  void paragraph(String lead, String words) {
    StringBuilder line = new StringBuilder(lead);
    for (String word : ControlCharacters.escape(words).split(" ", -1)) {
      if (line.length() > lead.length()) {
        if (line.length() + 1 + word.length() > WIDTH) {
          line(line.toString());
          line = new StringBuilder(" ".repeat(lead.length()));
        } else {
          line.append(' ');
        }
      }
      line.append(word);
    }
    line(line.toString());
  }

  /** The first row is the heading. The first column is aligned left, the others right. */
  void table(List<List<String>> rows, AnsiColors colors) {
    int[] widths = new int[rows.get(0).size()];
    for (List<String> row : rows) {
      for (int column = 0; column < widths.length; column++) {
        widths[column] =
            Math.max(widths[column], ControlCharacters.escape(row.get(column)).length());
      }
    }
    boolean heading = true;
    for (List<String> row : rows) {
      StringBuilder line = new StringBuilder();
      for (int column = 0; column < widths.length; column++) {
        String cell = ControlCharacters.escape(row.get(column));
        String padding = " ".repeat(widths[column] - cell.length());
        line.append("  ").append(column == 0 ? cell + padding : padding + cell);
      }
      line(heading ? colors.faint(line.toString()) : line.toString());
      heading = false;
    }
  }

  @Override
  public String toString() {
    return text.toString();
  }
}
