package dev.lifeguard.agent.catalog;

import org.jspecify.annotations.Nullable;

/**
 * A line of code that calls a pool or uses a pooled object.
 *
 * @param line 0 if the class has no line numbers
 * @param key tells it from the other sites of this run
 * @param library whether it is a library's line rather than the game's
 */
public record Site(
    String className, String method, @Nullable String file, int line, String key, boolean library) {

  /** Whether only stack walks have found it, because it has no woven call. */
  public boolean walked() {
    return key.contains(">#");
  }

  /** The name of the method that it calls, or empty if only stack walks have found it. */
  public String callee() {
    int arrow = key.indexOf('>', className.length() + withoutLambdaNumber(method).length() + 1);
    return arrow < 0 ? "" : key.substring(arrow + 1, key.lastIndexOf('#'));
  }

  /** A lambda's number changes whenever another lambda is added to its class. */
  public static String withoutLambdaNumber(String method) {
    int end = method.length();
    while (method.contains("lambda") && Character.isDigit(method.charAt(end - 1))) {
      end--;
    }
    return method.substring(0, end);
  }

  /** {@code World.java:31}. */
  public String place() {
    String source = file == null ? "Unknown Source" : file;
    return line > 0 ? source + ':' + line : source;
  }

  /** {@code World.hit(World.java:31)}. */
  public String brief() {
    return className.substring(className.lastIndexOf('.') + 1) + '.' + method + '(' + place() + ')';
  }

  @Override
  public String toString() {
    return className + '.' + method + '(' + place() + ')';
  }
}
