package dev.lifeguard.agent.judge.leak;

import dev.lifeguard.agent.catalog.ClassFileSource;
import dev.lifeguard.agent.heap.ReferenceField;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Reads from a class file whether an idle object keeps the value of a field on purpose, so that it
 * is not reported as idle retention.
 */
final class OwnPartCheck {
  private OwnPartCheck() {}

  /** True if the field is final, or its class fills it with something that it creates. */
  static boolean holdsOwnPart(Class<?> type, ReferenceField field) {
    Class<?> owner = type;
    while (!owner.getName().equals(field.owner()) && owner.getSuperclass() != null) {
      owner = owner.getSuperclass();
    }
    try {
      byte[] classFile = ClassFileSource.read(owner);
      // Without the class file, nothing is claimed.
      if (classFile == null) {
        return true;
      }
      ClassNode parsed = new ClassNode();
      new ClassReader(classFile).accept(parsed, ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
      return isFinal(parsed, field.name()) || createsValue(parsed, field.name());
    } catch (IllegalArgumentException unreadable) {
      return true;
    }
  }

  private static boolean isFinal(ClassNode type, String name) {
    for (FieldNode field : type.fields) {
      if (field.name.equals(name)) {
        return (field.access & Opcodes.ACC_FINAL) != 0;
      }
    }
    return false;
  }

  private static boolean createsValue(ClassNode type, String name) {
    for (MethodNode method : type.methods) {
      for (AbstractInsnNode instruction : method.instructions) {
        if (instruction.getOpcode() == Opcodes.PUTFIELD
            && instruction instanceof FieldInsnNode write
            && write.owner.equals(type.name)
            && write.name.equals(name)
            && creates(write.getPrevious(), method)) {
          return true;
        }
      }
    }
    return false;
  }

  /** In a constructor, any call counts, since it is likely to be a factory or a copy. */
  private static boolean creates(AbstractInsnNode source, MethodNode method) {
    if (source instanceof MethodInsnNode call) {
      return call.name.equals("<init>") || method.name.equals("<init>");
    }
    return source.getOpcode() == Opcodes.ANEWARRAY || source.getOpcode() == Opcodes.MULTIANEWARRAY;
  }
}
