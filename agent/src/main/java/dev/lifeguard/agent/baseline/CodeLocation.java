package dev.lifeguard.agent.baseline;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Where a finding is.
 *
 * @param className a binary name, or its end if a person wrote it
 * @param line 0 if it is unknown or does not matter
 */
public record CodeLocation(String className, String method, int line) {
  private static final Pattern WRITTEN = Pattern.compile("([^\\s(]+)[.#]([^.#(:]+)(\\(.*\\))?");

  /** Takes {@code Gun.fire}, also as reports print it: {@code Gun.fire(Gun.java:9)}. */
  static @Nullable CodeLocation parse(String text) {
    Matcher written = WRITTEN.matcher(text);
    return written.matches()
        ? new CodeLocation(written.group(1), written.group(2).strip(), 0)
        : null;
  }

  /** Whether a class is the one that a person named, with or without package and outer class. */
  static boolean isNamed(String binaryName, String written) {
    return dotted(binaryName).endsWith(dotted(written));
  }

  /** Whether it is in the method that a person named, or in one of that method's lambdas. */
  boolean isIn(CodeLocation written) {
    return isNamed(className, written.className)
        && enclosingMethod(method).equalsIgnoreCase(enclosingMethod(written.method));
  }

  /** Such as {@code Gun.fire}. */
  @Override
  public String toString() {
    return className.substring(className.lastIndexOf('.') + 1) + '.' + enclosingMethod(method);
  }

  /**
   * The method that holds a lambda. Java names one {@code lambda$fire$0}, and Kotlin {@code
   * fire$lambda$0}.
   */
  public static String enclosingMethod(String method) {
    return method.replaceFirst("^lambda\\$(.+)\\$\\d+$", "$1").replaceFirst("\\$lambda.*", "");
  }

  private static String dotted(String name) {
    return '.' + name.replace('$', '.').toLowerCase(Locale.ROOT);
  }
}
