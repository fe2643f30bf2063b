package dev.lifeguard.agent.judge;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Lists a class with all that it extends or implements. */
public final class Supertypes {
  private Supertypes() {}

  public static List<Class<?>> of(@Nullable Class<?> type) {
    List<Class<?>> found = new ArrayList<>();
    add(type, found);
    return found;
  }

  private static void add(@Nullable Class<?> type, List<Class<?>> found) {
    if (type != null && !found.contains(type)) {
      found.add(type);
      add(type.getSuperclass(), found);
      for (Class<?> implemented : type.getInterfaces()) {
        add(implemented, found);
      }
    }
  }
}
