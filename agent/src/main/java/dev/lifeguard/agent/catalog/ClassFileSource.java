package dev.lifeguard.agent.catalog;

import dev.lifeguard.agent.jdk.JdkInternal;
import dev.lifeguard.agent.jdk.Privileged;
import java.io.IOException;
import java.io.InputStream;
import java.lang.ref.WeakReference;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;

/**
 * Reads the class files that one class loader can see. A game's loader may override {@code
 * getResource}, so its jars and folders are read directly. The loader itself is asked only once it
 * has defined a class whose file is in none of them.
 */
public final class ClassFileSource {
  /** Read once, because the game may replace the system properties. */
  private static final boolean HAS_MODULE_PATH = System.getProperty("jdk.module.path") != null;

  /** By each loader's unnamed module, since a game's loader may have its own {@code hashCode}. */
  private static final Map<Module, ClassFileSource> ALL = new WeakHashMap<>();

  private final WeakReference<ClassLoader> loader;
  private final @Nullable ClassFileSource parent;
  private final boolean isApplicationLoader;
  private volatile boolean mustAskLoader;

  /** One for each URL of a {@code URLClassLoader}; null for a URL that is no local file. */
  private final List<@Nullable ClassPathEntry> entries = new ArrayList<>();

  private ClassFileSource(ClassLoader loader) {
    this.loader = new WeakReference<>(loader);
    isApplicationLoader = loader.getClass().getName().equals(JdkInternal.APP_LOADER.className());
    ClassLoader above = loader.getParent();
    parent = above == null || above == ClassLoader.getPlatformClassLoader() ? null : of(above);
  }

  public static ClassFileSource of(ClassLoader loader) {
    synchronized (ALL) {
      ClassFileSource source = ALL.get(loader.getUnnamedModule());
      if (source == null) {
        source = new ClassFileSource(loader);
        ALL.put(loader.getUnnamedModule(), source);
      }
      return source;
    }
  }

  /** The file of a loaded class, or null if it is the JDK's or has none. */
  public static byte @Nullable [] read(Class<?> type) {
    return Privileged.get(
        () ->
            StackReader.isJdk(type)
                ? null
                : of(type.getClassLoader()).read(PoolCatalog.internal(type.getName())));
  }

  /** The file of the class with this internal name, or null if it cannot be read. */
  public byte @Nullable [] read(String name) {
    byte[] bytes = parent == null ? null : parent.read(name);
    if (bytes == null) {
      bytes = readDirectly(name);
    }
    return bytes == null && mustAskLoader ? askLoader(name) : bytes;
  }

  /** The same, ready for ASM. A damaged file counts as one that is not there. */
  public @Nullable ClassReader parse(String name) {
    try {
      byte[] bytes = read(name);
      return bytes == null ? null : new ClassReader(bytes);
    } catch (RuntimeException unreadable) {
      return null;
    }
  }

  /** Is told of each class that the loader defines. */
  public void defined(String name) {
    if (!isApplicationLoader && !mustAskLoader && !has(name)) {
      mustAskLoader = true;
    }
  }

  private boolean has(String name) {
    String folder = name.substring(0, Math.max(0, name.lastIndexOf('/')));
    for (ClassPathEntry entry : entries()) {
      // The list of a jar's folders spares opening the jar for each class that loads.
      if (entry != null && !entry.isFolder && entry.hasFolder(folder)) {
        return true;
      }
    }
    return read(name) != null;
  }

  private byte @Nullable [] readDirectly(String name) {
    String file = name + ".class";
    ClassLoader live = loader.get();
    if (isApplicationLoader && live != null) {
      // Asking the loader itself would first search every module of the JDK.
      try (InputStream in = live.getUnnamedModule().getResourceAsStream(file)) {
        return in != null ? in.readAllBytes() : HAS_MODULE_PATH ? askLoader(name) : null;
      } catch (IOException unreadable) {
        return null;
      }
    }
    for (ClassPathEntry entry : entries()) {
      byte[] bytes = entry == null ? null : entry.read(file);
      if (bytes != null) {
        return bytes;
      }
    }
    return null;
  }

  private byte @Nullable [] askLoader(String name) {
    ClassLoader live = loader.get();
    try (InputStream in = live == null ? null : live.getResourceAsStream(name + ".class")) {
      return in == null ? null : in.readAllBytes();
    } catch (IOException | RuntimeException unreadable) {
      return null;
    }
  }

  /** A loader can gain URLs, but never lose any. Its public {@code getURLs} can be overridden. */
  private List<@Nullable ClassPathEntry> entries() {
    Object classPath =
        loader.get() instanceof URLClassLoader live
            ? JdkInternal.LOADER_CLASS_PATH.get(live)
            : null;
    Object found = classPath == null ? null : JdkInternal.CLASS_PATH_URLS.invoke(classPath);
    synchronized (entries) {
      while (found instanceof URL[] urls && entries.size() < urls.length) {
        entries.add(ClassPathEntry.of(urls[entries.size()]));
      }
      return new ArrayList<>(entries);
    }
  }
}
