package dev.lifeguard.agent.discover;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;

/** Finds other classes without loading them. */
public interface ClassFileLookup {
  /** The class file with this internal name, or null. */
  @Nullable ClassReader read(String internalName);

  /** The file of a class, then those of its superclasses as far as the JDK's. */
  default List<ClassReader> withSuperclasses(String type) {
    List<ClassReader> found = new ArrayList<>();
    String next = type;
    // The bound is for a damaged input in which classes extend each other.
    while (found.size() < 16 && next != null && !next.startsWith("java/")) {
      ClassReader reader = read(next);
      if (reader == null) {
        break;
      }
      found.add(reader);
      next = reader.getSuperName();
    }
    return found;
  }

  /** Whether one class is or extends another, as far as can be seen outside the JDK. */
  default boolean isA(String type, String ancestor) {
    if (type.equals(ancestor)) {
      return true;
    }
    for (ClassReader reader : withSuperclasses(type)) {
      if (ancestor.equals(reader.getSuperName())) {
        return true;
      }
    }
    return false;
  }
}
