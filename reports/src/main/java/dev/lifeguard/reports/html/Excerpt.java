package dev.lifeguard.reports.html;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The source around a site.
 *
 * @param path the file below its source folder, since several files can have one name and package
 * @param firstLine the number of the first of the lines
 * @param problem why there are no lines, or null if there is nothing to explain
 */
record Excerpt(String path, int firstLine, List<String> lines, @Nullable String problem) {
  static final Excerpt NONE = new Excerpt("", 0, List.of(), null);

  private static final int CONTEXT_LINES = 2;
  private static final int MAX_LINE_LENGTH = 240;

  static Excerpt missing(String problem) {
    return new Excerpt("", 0, List.of(), problem);
  }

  /** That line of the file with its neighbours, less the indentation that they share. */
  static Excerpt around(String path, int line, List<String> file) {
    int first = Math.max(1, line - CONTEXT_LINES);
    List<String> lines = file.subList(first - 1, Math.min(file.size(), line + CONTEXT_LINES));
    int indent =
        lines.stream()
            .filter(text -> !text.isBlank())
            .mapToInt(text -> text.length() - text.stripLeading().length())
            .min()
            .orElse(0);
    List<String> shown =
        lines.stream()
            .map(text -> text.isBlank() ? "" : shorten(text.substring(indent).stripTrailing()))
            .toList();
    return new Excerpt(path, first, shown, null);
  }

  private static String shorten(String line) {
    return line.codePointCount(0, line.length()) <= MAX_LINE_LENGTH
        ? line
        : line.substring(0, line.offsetByCodePoints(0, MAX_LINE_LENGTH)) + "…";
  }
}
