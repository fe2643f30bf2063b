package dev.lifeguard.agent.weave.strict;

import dev.lifeguard.agent.discover.ClassFileLookup;
import dev.lifeguard.agent.weave.ClassFiles;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Reads the code of called methods from their class files, while one class is being woven. */
final class MethodLookup {
  /** Guards against damaged class files that extend each other. */
  private static final int MAX_SUPERCLASSES = 16;

  /** A method with its code, and the internal name of the class that declares it. */
  record Declaration(String owner, MethodNode method) {}

  private final ClassFileLookup files;
  private final Map<String, @Nullable Declaration> cache = new HashMap<>();

  MethodLookup(ClassFileLookup files) {
    this.files = files;
  }

  /** Null for the JDK's methods, and where no class file can be read. */
  @Nullable Declaration find(MethodInsnNode call) {
    String key = call.owner + '.' + call.name + call.desc;
    if (!cache.containsKey(key)) {
      cache.put(key, read(call));
    }
    return cache.get(key);
  }

  private @Nullable Declaration read(MethodInsnNode call) {
    String owner = call.owner;
    for (int i = 0; i < MAX_SUPERCLASSES && owner != null && !ClassFiles.isJdk(owner); i++) {
      ClassReader reader = files.read(owner);
      if (reader == null) {
        return null;
      }
      ClassNode type =
          new ClassNode(Opcodes.ASM9) {
            @Override
            public @Nullable MethodVisitor visitMethod(
                int access, String name, String descriptor, String signature, String[] thrown) {
              return name.equals(call.name) && descriptor.equals(call.desc)
                  ? super.visitMethod(access, name, descriptor, signature, thrown)
                  : null;
            }
          };
      reader.accept(type, ClassReader.SKIP_DEBUG);
      if (!type.methods.isEmpty()) {
        return new Declaration(owner, type.methods.get(0));
      }
      owner = type.superName;
    }
    return null;
  }
}
