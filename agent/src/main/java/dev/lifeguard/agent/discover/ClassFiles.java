package dev.lifeguard.agent.discover;

import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;

/** Finds the neighbours of a class without loading them. */
public interface ClassFiles {
  /** The class file with this internal name, or null. */
  @Nullable ClassReader find(String internalName);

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
