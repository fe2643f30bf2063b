package dev.lifeguard.agent.weave;

import dev.lifeguard.agent.catalog.ClassFileSource;
import dev.lifeguard.agent.catalog.PoolCatalog;
import dev.lifeguard.agent.discover.ClassFileLookup;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.tree.MethodNode;

/**
 * Looks up supertypes and methods in one class loader's class files, and caches them. It reads
 * files, since loading a class here would change the order in which the game loads them, and could
 * deadlock.
 */
public final class ClassFiles implements ClassFileLookup {
  private static final String[] NO_SUPERTYPES = {};

  /** Guards against class files whose supertypes form a cycle. */
  private static final int MAX_DEPTH = 64;

  final ClassFileSource source;
  private final PoolCatalog catalog;
  private final BiConsumer<ClassReader, ClassFiles> onFirstRead;

  /** The superclass, then the interfaces. Empty for a class whose file cannot be read. */
  private final Map<String, String[]> supertypes = new ConcurrentHashMap<>();

  private final Map<String, Set<String>> hierarchies = new ConcurrentHashMap<>();
  private final Map<String, Map<String, List<MethodNode>>> methods = new ConcurrentHashMap<>();

  private final Map<String, Boolean> existing = new ConcurrentHashMap<>();
  private final AtomicInteger lateClassCount = new AtomicInteger();

  /** {@code onFirstRead} is called with each class file before anything here depends on it. */
  ClassFiles(
      ClassLoader loader, PoolCatalog catalog, BiConsumer<ClassReader, ClassFiles> onFirstRead) {
    source = ClassFileSource.of(loader);
    this.catalog = catalog;
    this.onFirstRead = onFirstRead;
  }

  public static boolean isJdk(String name) {
    return name.startsWith("java/")
        || name.startsWith("jdk/")
        || name.startsWith("sun/")
        || name.startsWith("javax/")
        || name.startsWith("[");
  }

  /** Caches a class that is loading, whose file may not be readable otherwise. */
  void learn(String name, ClassReader reader) {
    if (supertypes.getOrDefault(name, NO_SUPERTYPES).length == 0) {
      onFirstRead.accept(reader, this);
      String[] interfaces = reader.getInterfaces();
      String[] all = new String[interfaces.length + 1];
      all[0] = reader.getSuperName() == null ? "java/lang/Object" : reader.getSuperName();
      System.arraycopy(interfaces, 0, all, 1, interfaces.length);
      if (supertypes.put(name, all) == NO_SUPERTYPES) {
        lateClassCount.incrementAndGet();
        hierarchies.clear();
      }
    }
    if (catalog.isOwner(name) && methods.getOrDefault(name, Map.of()).isEmpty()) {
      methods.put(name, methodsIn(reader));
    }
  }

  /** How many classes have loaded whose files could not be read when they were asked for. */
  int lateClassCount() {
    return lateClassCount.get();
  }

  boolean knows(String name) {
    return isJdk(name) || supertypes.containsKey(name);
  }

  /** Whether the class has a file. Unlike the other lookups, it shows the file to nobody. */
  boolean exists(String name) {
    Boolean exists = existing.get(name);
    if (exists == null) {
      exists = read(name) != null;
      existing.put(name, exists);
    }
    return exists;
  }

  String[] supertypesOf(String name) {
    if (!knows(name)) {
      ClassReader reader = read(name);
      if (reader != null) {
        learn(name, reader);
      }
      supertypes.putIfAbsent(name, NO_SUPERTYPES);
    }
    return supertypes.getOrDefault(name, NO_SUPERTYPES);
  }

  /** The class, then its superclasses as far as they are not the JDK's. */
  public List<String> lineage(String name) {
    List<String> classes = new ArrayList<>();
    for (String next = name; !isJdk(next) && classes.size() < MAX_DEPTH; ) {
      classes.add(next);
      String[] above = supertypesOf(next);
      next = above.length == 0 ? "java/lang/Object" : above[0];
    }
    return classes;
  }

  public boolean isSubtype(String name, String supertype) {
    return hierarchyOf(name).contains(supertype);
  }

  /** The class itself, and all that it extends or implements as far as the JDK's types. */
  Set<String> hierarchyOf(String name) {
    Set<String> known = hierarchies.get(name);
    if (known == null) {
      int lateClasses = lateClassCount();
      known = new HashSet<>();
      for (List<String> next = new ArrayList<>(List.of(name)); !next.isEmpty(); ) {
        String type = next.remove(next.size() - 1);
        if (known.add(type)) {
          Collections.addAll(next, supertypesOf(type));
        }
      }
      hierarchies.put(name, known);
      if (lateClassCount() != lateClasses) {
        // Another thread has loaded a class that may be missing from it.
        hierarchies.remove(name);
      }
    }
    return known;
  }

  /** The methods of this name that a class declares, without their code. */
  public List<MethodNode> methodsNamed(String owner, String name) {
    return methodsOf(owner).getOrDefault(name, List.of());
  }

  /** The methods that a class declares, by name. */
  Map<String, List<MethodNode>> methodsOf(String name) {
    if (!methods.containsKey(name) && supertypesOf(name).length > 0 && !methods.containsKey(name)) {
      ClassReader reader = read(name);
      methods.putIfAbsent(name, reader == null ? Map.of() : methodsIn(reader));
    }
    return methods.getOrDefault(name, Map.of());
  }

  @Override
  public @Nullable ClassReader read(String name) {
    return source.parse(name);
  }

  private static Map<String, List<MethodNode>> methodsIn(ClassReader reader) {
    RawClass raw = new RawClass(reader);
    Map<String, List<MethodNode>> byName = new HashMap<>();
    for (int i = 0; i < raw.methodCount(); i++) {
      String name = raw.methodName(i);
      List<MethodNode> overloads = byName.get(name);
      if (overloads == null) {
        overloads = new ArrayList<>(1);
        byName.put(name, overloads);
      }
      overloads.add(new MethodNode(raw.methodAccess(i), name, raw.methodDescriptor(i), null, null));
    }
    return byName;
  }
}
