package dev.lifeguard.agent;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.lang.instrument.Instrumentation;
import java.net.URISyntaxException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Enumeration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import jdk.internal.misc.Unsafe;

/**
 * Defines the ledger in the boot loader, where woven code in any loader can reach it. The build
 * renames its package to start with {@code java.}, which even mod and OSGi loaders delegate.
 *
 * <p>The usual ways fail us: appending to the boot class path prints a warning, and naming the jar
 * in its manifest stops working when the jar is renamed.
 */
final class BootClassInjector {
  private static final String FOLDER = "java/lifeguard/ledger/";
  private static final String STRICT = FOLDER + "strict/";

  private BootClassInjector() {}

  /** Defines the ledger itself, or else what the strict level adds to it. */
  static void define(Instrumentation instrumentation, boolean strict)
      throws IOException, URISyntaxException {
    File location =
        new File(
            BootClassInjector.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    Deque<byte[]> classes = new ArrayDeque<>();
    try (ZipFile jar = new ZipFile(location)) {
      for (Enumeration<? extends ZipEntry> all = jar.entries(); all.hasMoreElements(); ) {
        ZipEntry entry = all.nextElement();
        if (!entry.getName().startsWith(FOLDER) && !classes.isEmpty()) {
          // The build puts the ledger first. Listing the rest would delay the game.
          break;
        } else if (entry.getName().startsWith(FOLDER)
            && entry.getName().startsWith(STRICT) == strict
            && entry.getName().endsWith(".class")) {
          try (InputStream in = jar.getInputStream(entry)) {
            classes.add(in.readAllBytes());
          }
        }
      }
    }
    List<Class<?>> defined = new ArrayList<>();
    // A class must wait for its superclass.
    for (int waiting = 0; !classes.isEmpty(); ) {
      byte[] next = classes.remove();
      try {
        defined.add(Unsafe.getUnsafe().defineClass(null, next, 0, next.length, null, null));
        waiting = 0;
      } catch (NoClassDefFoundError superclassIsMissing) {
        classes.add(next);
        if (++waiting > classes.size()) {
          throw superclassIsMissing;
        }
      }
    }
    if (defined.isEmpty()) {
      throw new IOException(location + " is not the whole agent");
    }
    connectToJavaBase(instrumentation, defined.get(0).getModule());
    // An initialiser that ran out of stack inside a hook would leave its class unusable.
    for (Class<?> type : defined) {
      Unsafe.getUnsafe().ensureClassInitialized(type);
    }
  }

  /** The ledger uses {@code Unsafe}, and classes of java.base call {@code ExitHooks}. */
  private static void connectToJavaBase(Instrumentation instrumentation, Module ledger) {
    Map<String, Set<Module>> exports = Map.of(Unsafe.class.getPackageName(), Set.of(ledger));
    instrumentation.redefineModule(
        Object.class.getModule(), Set.of(ledger), exports, Map.of(), Set.of(), Map.of());
  }
}
