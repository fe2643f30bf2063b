package dev.lifeguard.agent.weave.strict;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a method's name says about its purpose. */
final class MethodNames {
  private static final List<String> ADDS = List.of("add", "put", "offer", "push", "insert");
  private static final List<String> CLEARS = List.of("clear", "reset", "remove", "truncate");
  private static final List<String> NOT_SETTERS = List.of("setup", "setUp", "settle");
  private static final List<String> FACTORIES = List.of("create", "new", "make", "build", "load");

  private static final List<String> DISPOSES = List.of("dispose", "destroy", "close");

  private MethodNames() {}

  static boolean disposes(String method) {
    return startsWithAny(method, DISPOSES);
  }

  static boolean adds(String method) {
    return startsWithAny(method, ADDS);
  }

  static boolean clears(String method) {
    return startsWithAny(method, CLEARS);
  }

  static boolean creates(String method) {
    return startsWithAny(method, FACTORIES);
  }

  /** Whether it is called in order to replace what an object holds. */
  static boolean replaces(String method) {
    return (method.startsWith("set") && !startsWithAny(method, NOT_SETTERS)) || clears(method);
  }

  /** {@code speed} for {@code getSpeed} or {@code isSpeed}; otherwise null. */
  static @Nullable String propertyOfGetter(String method) {
    return property(method, method.startsWith("is") ? "is" : "get");
  }

  /** {@code speed} for {@code setSpeed}; otherwise null. */
  static @Nullable String propertyOfSetter(String method) {
    return startsWithAny(method, NOT_SETTERS) ? null : property(method, "set");
  }

  static boolean startsWithAny(String name, List<String> prefixes) {
    for (String prefix : prefixes) {
      if (name.startsWith(prefix)) {
        return true;
      }
    }
    return false;
  }

  private static @Nullable String property(String method, String prefix) {
    int start = prefix.length();
    return method.startsWith(prefix)
            && method.length() > start
            && Character.isUpperCase(method.charAt(start))
        ? Character.toLowerCase(method.charAt(start)) + method.substring(start + 1)
        : null;
  }
}
