package dev.lifeguard.agent.discover;

import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;

/** Finds other classes without loading them. */
public interface ClassFileLookup {
  /** The class file with this internal name, or null. */
  @Nullable ClassReader read(String internalName);

  /** Whether one class is or extends another, as far as can be seen outside the JDK. */
  default boolean isA(String type, String ancestor) {
    String next = type;
    // The bound is for a damaged input in which classes extend each other.
    for (int i = 0; i < 16 && next != null && !next.equals(ancestor); i++) {
      ClassReader reader = next.startsWith("java/") ? null : read(next);
      next = reader == null ? null : reader.getSuperName();
    }
    return ancestor.equals(next);
  }
}
