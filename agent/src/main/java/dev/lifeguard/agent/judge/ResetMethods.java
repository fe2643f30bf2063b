package dev.lifeguard.agent.judge;

import dev.lifeguard.agent.catalog.ClassFileSource;
import dev.lifeguard.agent.catalog.Site;
import dev.lifeguard.agent.catalog.SiteRegistry;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Finds the game's method that resets a pool's objects, by its name. It reads class files, so it is
 * not for the game's threads.
 */
public final class ResetMethods {
  /** What the supported libraries call it, on the object or on the pool or its factory. */
  private static final Set<String> NAMES = Set.of("reset", "onRelease", "passivateObject");

  private final Supplier<Class<?>[]> loadedClasses;
  private final SiteRegistry sites;
  private final Map<ReportedPool, Optional<Site>> known = new HashMap<>();

  public ResetMethods(Supplier<Class<?>[]> loadedClasses, SiteRegistry sites) {
    this.loadedClasses = loadedClasses;
    this.sites = sites;
  }

  /** Its first line, or null if the game has no such method. */
  public @Nullable Site of(ReportedPool pool) {
    return known.computeIfAbsent(pool, this::search).orElse(null);
  }

  private Optional<Site> search(ReportedPool pool) {
    List<Class<?>> pooled = new ArrayList<>();
    List<Class<?>> nearPool = new ArrayList<>();
    Site made = pool.creationSite.site;
    for (Class<?> type : loadedClasses.get()) {
      String name = type.getName();
      if (name.equals(pool.type)) {
        for (Class<?> next = type; next != null; next = next.getSuperclass()) {
          pooled.add(next);
        }
      } else if (name.equals(pool.creationSite.registered.description.poolClass())
          || (made != null && name.startsWith(made.className() + '$'))) {
        nearPool.add(type);
      }
    }
    // Commons Pool passes a wrapper, whose type argument only the signature has.
    String object = 'L' + pool.type.replace('.', '/') + ';';
    return first(pooled, method -> method.desc.equals("()V"))
        .or(() -> first(nearPool, method -> (method.desc + method.signature).contains(object)));
  }

  private Optional<Site> first(List<Class<?>> types, Predicate<MethodNode> fits) {
    for (Class<?> type : types) {
      ClassNode node = sites.isLibrary(type.getName()) ? null : read(type);
      if (node == null) {
        continue;
      }
      for (MethodNode method : node.methods) {
        if (NAMES.contains(method.name)
            && (method.access & (Opcodes.ACC_BRIDGE | Opcodes.ACC_ABSTRACT)) == 0
            && fits.test(method)) {
          return Optional.of(
              sites.create(type.getName(), method.name, node.sourceFile, firstLine(method), ""));
        }
      }
    }
    return Optional.empty();
  }

  private static @Nullable ClassNode read(Class<?> type) {
    try {
      byte[] bytes = ClassFileSource.read(type);
      if (bytes == null) {
        return null;
      }
      ClassNode node = new ClassNode();
      new ClassReader(bytes).accept(node, ClassReader.SKIP_FRAMES);
      return node;
    } catch (RuntimeException unreadable) {
      return null;
    }
  }

  private static int firstLine(MethodNode method) {
    for (AbstractInsnNode instruction : method.instructions) {
      if (instruction instanceof LineNumberNode number) {
        return number.line;
      }
    }
    return 0;
  }
}
