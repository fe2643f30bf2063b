package dev.lifeguard.agent.weave.strict;

import java.io.IOException;
import java.util.List;
import java.util.Set;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Reads the bytecode of the tests' own sample classes. */
final class Samples {
  private Samples() {}

  static MethodLookup lookup() {
    return new MethodLookup(Samples::read);
  }

  static ClassNode classOf(Class<?> type) {
    ClassNode node = new ClassNode();
    read(Type.getInternalName(type)).accept(node, 0);
    return node;
  }

  static MethodNode methodOf(Class<?> type, String name) {
    return classOf(type).methods.stream()
        .filter(method -> method.name.equals(name))
        .findFirst()
        .orElseThrow();
  }

  /** The names of the fields and methods that these instructions refer to. */
  static List<String> namesOf(Set<AbstractInsnNode> instructions) {
    return instructions.stream()
        .map(
            each -> each instanceof FieldInsnNode field ? field.name : ((MethodInsnNode) each).name)
        .toList();
  }

  private static ClassReader read(String name) {
    try {
      return new ClassReader(name);
    } catch (IOException missing) {
      return null;
    }
  }
}
