package dev.lifeguard.agent.heap;

import dev.lifeguard.agent.discover.ClassFileOffsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;

/**
 * The names of each class's reference fields, taken from its class file as it loads. Reflection
 * would load the fields' types, which runs the game's class loader and fails if one is missing.
 */
public final class FieldNames {
  /** The names of one class's reference fields. */
  record Declared(List<String> instance, List<String> statics) {}

  private static final Declared NONE = new Declared(List.of(), List.of());

  /** By each loader's unnamed module, since a game's loader may have its own {@code hashCode}. */
  private final Map<Module, Map<String, Declared>> loaders = new WeakHashMap<>();

  private volatile int classesWithStatics;
  private volatile int classCount;

  /** Takes in a class file before the agent has added any field to it. */
  public void add(ClassLoader loader, String internalName, ClassReader reader) {
    Declared declared = read(reader);
    synchronized (loaders) {
      Map<String, Declared> classes = loaders.get(loader.getUnnamedModule());
      if (classes == null) {
        classes = new HashMap<>();
        loaders.put(loader.getUnnamedModule(), classes);
      }
      classCount = classCount + 1;
      if (declared != null) {
        classes.put(internalName, declared);
      }
      if (declared == null || !declared.statics().isEmpty()) {
        classesWithStatics = classesWithStatics + 1;
      }
    }
  }

  /** How many classes have been loaded outside the JDK. */
  public int classCount() {
    return classCount;
  }

  /** Rises whenever a class loads whose static fields may be roots. */
  int classesWithStatics() {
    return classesWithStatics;
  }

  /** Returns null if the class file was not seen, or does not identify its fields by name. */
  @Nullable Declared of(Class<?> type) {
    ClassLoader loader = type.getClassLoader();
    synchronized (loaders) {
      Map<String, Declared> classes =
          loader == null ? null : loaders.get(loader.getUnnamedModule());
      return classes == null ? null : classes.get(type.getName().replace('.', '/'));
    }
  }

  private static @Nullable Declared read(ClassReader reader) {
    int field = ClassFileOffsets.fields(reader);
    int count = reader.readUnsignedShort(field - 2);
    if (count == 0) {
      return NONE;
    }
    char[] buffer = new char[reader.getMaxStringLength()];
    Set<String> all = new HashSet<>();
    List<String> instance = new ArrayList<>();
    List<String> statics = new ArrayList<>();
    for (; count > 0; count--, field = ClassFileOffsets.nextMember(reader, field)) {
      String name = reader.readUTF8(field + 2, buffer);
      if (!all.add(name)) {
        return null; // An obfuscator may give two fields one name, and a lookup could confuse them.
      }
      String descriptor = reader.readUTF8(field + 4, buffer);
      if (descriptor.length() > 1 && !descriptor.equals("Ljava/lang/String;")) {
        boolean isStatic = (reader.readUnsignedShort(field) & Opcodes.ACC_STATIC) != 0;
        (isStatic ? statics : instance).add(name);
      }
    }
    return new Declared(List.copyOf(instance), List.copyOf(statics));
  }
}
