package dev.lifeguard.agent.judge.releaseall;

import static dev.lifeguard.agent.discover.ClassFileOffsets.CLASS_TAG;
import static dev.lifeguard.agent.discover.ClassFileOffsets.tag;

import dev.lifeguard.agent.catalog.ClassFileSource;
import dev.lifeguard.agent.catalog.CodeOwnership;
import dev.lifeguard.agent.catalog.StackReader;
import dev.lifeguard.agent.discover.ClassFileLookup;
import dev.lifeguard.agent.weave.ClassFiles;
import dev.lifeguard.agent.weave.Weaver;
import java.util.ArrayDeque;
import java.util.HashSet;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.objectweb.asm.ClassReader;

/**
 * Reads the code that the game can run: its loaded classes, and all that those refer to, directly
 * or not. It loads no class.
 */
final class GameClassFiles {
  private final CodeOwnership ownership;
  private final Supplier<Class<?>[]> loadedClasses;

  /** The internal names of the classes that have been met, for each class loader. */
  private final Map<ClassFileSource, Set<String>> met = new WeakHashMap<>();

  GameClassFiles(CodeOwnership ownership, Supplier<Class<?>[]> loadedClasses) {
    this.ownership = ownership;
    this.loadedClasses = loadedClasses;
  }

  /** Visits each class that no earlier call has visited, with the files that its loader sees. */
  void visitNew(BiConsumer<ClassReader, ClassFileLookup> visitor) {
    for (Class<?> type : loadedClasses.get()) {
      if (!StackReader.isJdk(type) && !StackReader.isOurs(type) && !type.isHidden()) {
        visitFrom(Weaver.nameOf(type), ClassFileSource.of(type.getClassLoader()), visitor);
      }
    }
  }

  private void visitFrom(
      String first, ClassFileSource source, BiConsumer<ClassReader, ClassFileLookup> visitor) {
    Set<String> names = met.computeIfAbsent(source, unused -> new HashSet<>());
    Queue<String> queue = new ArrayDeque<>(Set.of(first));
    for (String name = queue.poll(); name != null; name = queue.poll()) {
      ClassReader reader = names.add(name) && isSearched(name) ? source.parse(name) : null;
      if (reader != null) {
        try {
          addReferencedClasses(reader, queue);
          visitor.accept(reader, source::parse);
        } catch (IndexOutOfBoundsException | IllegalArgumentException damaged) {
          // The JVM would refuse to load it, so none of its code can run.
        }
      }
    }
  }

  private boolean isSearched(String name) {
    return !ClassFiles.isJdk(name) && ownership.isSearched(name.replace('/', '.'));
  }

  private static void addReferencedClasses(ClassReader reader, Queue<String> names) {
    char[] buffer = new char[reader.getMaxStringLength()];
    for (int index = 1; index < reader.getItemCount(); index++) {
      if (tag(reader, index) == CLASS_TAG) {
        names.add(reader.readUTF8(reader.getItem(index), buffer));
      }
    }
  }
}
