package dev.lifeguard.agent.discover;

import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;

/** Finds the neighbours of a class without loading them. */
public interface ClassFiles {
  /** The class file with this internal name, or null. */
  @Nullable ClassReader find(String internalName);

  /** Whether one class is or extends another, as far as can be seen outside the JDK. */
  default boolean isA(String type, String ancestor) {
    String next = type;
    // The bound is for a damaged input in which classes extend each other.
    for (int i = 0; i < 16 && next != null && !next.equals(ancestor); i++) {
      ClassReader reader = next.startsWith("java/") ? null : find(next);
      next = reader == null ? null : reader.getSuperName();
    }
    return ancestor.equals(next);
  }

  static ClassFiles of(ClassLoader loader) {
    return new ClassFiles() {
      @Override
      public @Nullable ClassReader find(String internalName) {
        try (InputStream in = loader.getResourceAsStream(internalName + ".class")) {
          return in == null ? null : new ClassReader(in);
        } catch (IOException e) {
          return null;
        }
      }
    };
  }
}
