package dev.lifeguard.agent.catalog;

import java.lang.ref.WeakReference;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Finds the file of a loaded class by its name alone, which is all that a site has. */
public final class LoadedClassFiles {
  private final Supplier<Class<?>[]> loadedClasses;

  /** Listing the JVM's classes takes longer than reading one. */
  private final Map<String, WeakReference<Class<?>>> found = new ConcurrentHashMap<>();

  public LoadedClassFiles(Supplier<Class<?>[]> loadedClasses) {
    this.loadedClasses = loadedClasses;
  }

  /** Null if no class has this binary name, or if it has no file. Any thread may call it. */
  public byte @Nullable [] read(String className) {
    WeakReference<Class<?>> known = found.get(className);
    Class<?> type = known == null ? null : known.get();
    if (type == null) {
      type = find(className);
    }
    return type == null ? null : ClassFileSource.read(type);
  }

  private @Nullable Class<?> find(String className) {
    for (Class<?> type : loadedClasses.get()) {
      if (type.getName().equals(className)) {
        found.put(className, new WeakReference<>(type));
        return type;
      }
    }
    return null;
  }
}
