package dev.lifeguard.reports.model;

import org.jspecify.annotations.Nullable;

/**
 * A line of code.
 *
 * @param className a binary name
 * @param file null without debug information
 * @param line 0 without debug information
 */
public record Site(String className, String method, @Nullable String file, int line) {

  /** The source file below its source root, such as {@code com/example/World.java}. */
  public @Nullable String sourcePath() {
    String folder = className.substring(0, className.lastIndexOf('.') + 1).replace('.', '/');
    return file == null ? null : folder + file;
  }

  /** Such as {@code World.hit(World.java:64)}, which IDE consoles turn into a link. */
  @Override
  public String toString() {
    String where = file == null ? "Unknown Source" : line > 0 ? file + ":" + line : file;
    return Formats.simpleName(className) + "." + method + "(" + where + ")";
  }
}
