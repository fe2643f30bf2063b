package dev.lifeguard.reports.html;

import dev.lifeguard.reports.model.Site;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The source around a site.
 *
 * @param marked the number of the line to point at
 * @param path the file below its source folder, since several files can have one name and package
 * @param firstLine the number of the first of the lines
 * @param problem why there are no lines, or null if there is nothing to explain
 */
record Excerpt(
    String path, int firstLine, int marked, List<String> lines, @Nullable String problem) {
  static final Excerpt NONE = new Excerpt("", 0, 0, List.of(), null);

  private static final int CONTEXT_LINES = 2;
  private static final int MAX_METHOD_LINES = 20;
  private static final int MAX_LINE_LENGTH = 240;

  static Excerpt missing(String problem) {
    return new Excerpt("", 0, 0, List.of(), problem);
  }

  /** How much of the source to show. */
  enum Extent {
    LINE,
    NEIGHBOURS,
    METHOD
  }

  /** The site's line must be in the file. */
  static Excerpt of(String path, Site site, Extent extent, List<String> file) {
    int line = site.line();
    int header = extent == Extent.METHOD ? header(site, file) : 0;
    if (header > 0) {
      return lines(path, header, endOfMethod(header, file), header, file);
    }
    int context = extent == Extent.LINE ? 0 : CONTEXT_LINES;
    return lines(
        path, Math.max(1, line - context), Math.min(file.size(), line + context), line, file);
  }

  /** The line that declares the method whose body starts at the site, or 0 if none is near. */
  private static int header(Site site, List<String> file) {
    for (int line = site.line(); line > Math.max(0, site.line() - MAX_METHOD_LINES); line--) {
      // With the space, it is not a call such as super.reset().
      if (file.get(line - 1).contains(' ' + site.method() + '(')) {
        return line;
      }
    }
    return 0;
  }

  /** Goes by indentation, which serves for any language. */
  private static int endOfMethod(int header, List<String> file) {
    int last = Math.min(file.size(), header + MAX_METHOD_LINES - 1);
    if (file.get(header - 1).stripTrailing().endsWith("}")) {
      return header;
    }
    for (int line = header + 1; line <= last; line++) {
      String text = file.get(line - 1);
      if (!text.isBlank()
          && !text.strip().equals("{")
          && indent(text) <= indent(file.get(header - 1))) {
        return text.strip().startsWith("}") ? line : line - 1;
      }
    }
    return last;
  }

  private static int indent(String text) {
    return text.length() - text.stripLeading().length();
  }

  /** Those lines, less the indentation that they share. */
  private static Excerpt lines(String path, int first, int last, int marked, List<String> file) {
    List<String> lines = file.subList(first - 1, last);
    int indent =
        lines.stream().filter(text -> !text.isBlank()).mapToInt(Excerpt::indent).min().orElse(0);
    List<String> shown =
        lines.stream()
            .map(text -> text.isBlank() ? "" : shorten(text.substring(indent).stripTrailing()))
            .toList();
    return new Excerpt(path, first, marked, shown, null);
  }

  private static String shorten(String line) {
    return line.codePointCount(0, line.length()) <= MAX_LINE_LENGTH
        ? line
        : line.substring(0, line.offsetByCodePoints(0, MAX_LINE_LENGTH)) + "…";
  }
}
