package dev.lifeguard.reports.output;

import dev.lifeguard.agent.text.terminal.ControlCharacters;
import java.util.List;
import java.util.regex.Pattern;

/** Lines, paragraphs and tables for a terminal. */
final class TextPage {
  private static final int WIDTH = 100;

  /** Any space but that between a number and its unit. */
  private static final Pattern BREAK = Pattern.compile("(?<!\\d) | (?!(m?s|[kMG]?B)\\b)");

  private final StringBuilder text = new StringBuilder();

  /** Takes a string whose control characters have been escaped. */
  void line(String escaped) {
    text.append(escaped).append(System.lineSeparator());
  }

  void blank() {
    line("");
  }

  /** Wraps a paragraph, indenting later lines by the length of {@code lead}. */
  void paragraph(String lead, String paragraph) {
    StringBuilder line = new StringBuilder(lead);
    for (String word : BREAK.split(ControlCharacters.escape(paragraph), -1)) {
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
