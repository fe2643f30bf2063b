package dev.lifeguard.agent.judge.releaseall;

import dev.lifeguard.agent.discover.ClassFileLookup;
import dev.lifeguard.agent.discover.Signatures;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.LocalVariableNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;

/** Finds which class of objects a pool has, from the declaration that a call gets the pool from. */
final class ReceiverTypes {
  private final MethodNode method;
  private final ClassFileLookup files;

  ReceiverTypes(MethodNode method, ClassFileLookup files) {
    this.method = method;
    this.files = files;
  }

  /**
   * For a call of a method of {@code owner} with no arguments, or a reference to one: {@code
   * Bullet} if its receiver is declared as {@code Pool<Bullet>}, and {@code Object} if no
   * declaration tells.
   */
  String pooledTypeOf(AbstractInsnNode use, String owner) {
    String found = pooledTypeOfReceiver(use, owner);
    return found == null ? Object.class.getName() : found.replace('/', '.');
  }

  private @Nullable String pooledTypeOfReceiver(AbstractInsnNode use, String owner) {
    AbstractInsnNode receiver =
        use instanceof InvokeDynamicInsnNode reference ? boundReceiver(reference) : before(use);
    String signature = null;
    if (receiver instanceof VarInsnNode load) {
      signature = signatureOf(load);
    } else if (receiver instanceof FieldInsnNode field) {
      signature = signatureOf(field.owner, field.name, field.desc);
    } else if (receiver instanceof MethodInsnNode getter) {
      if (getter.desc.startsWith("()") && packageOf(getter.owner).equals(packageOf(owner))) {
        // One part of a pool returns another, as a Generator does its Distributor.
        return pooledTypeOfReceiver(getter, getter.owner);
      }
      signature = signatureOf(getter.owner, getter.name, getter.desc);
    }
    return signature == null ? null : Signatures.lastTypeArgument(signature);
  }

  /** Null for a reference such as {@code Pool::clear}, which gets its receiver later. */
  private static @Nullable AbstractInsnNode boundReceiver(InvokeDynamicInsnNode reference) {
    if (reference.desc.startsWith("()")) {
      return null;
    }
    AbstractInsnNode last = before(reference);
    // Compilers check the receiver for null, by a dup, a call and a pop.
    boolean checked = last != null && last.getOpcode() == Opcodes.POP;
    return checked ? before(before(before(last))) : last;
  }

  /** A value that has several sources is followed by a frame, which is returned in their place. */
  private static @Nullable AbstractInsnNode before(@Nullable AbstractInsnNode instruction) {
    AbstractInsnNode previous = instruction == null ? null : instruction.getPrevious();
    return previous instanceof LineNumberNode || previous instanceof LabelNode
        ? before(previous)
        : previous;
  }

  private @Nullable String signatureOf(VarInsnNode load) {
    int at = method.instructions.indexOf(load);
    for (LocalVariableNode variable : method.localVariables) {
      if (variable.index == load.var
          && method.instructions.indexOf(variable.start) < at
          && at < method.instructions.indexOf(variable.end)) {
        return variable.signature;
      }
    }
    return null;
  }

  private @Nullable String signatureOf(String owner, String name, String descriptor) {
    for (ClassReader reader : files.withSuperclasses(owner)) {
      ClassNode type = new ClassNode();
      reader.accept(type, ClassReader.SKIP_CODE);
      for (FieldNode field : type.fields) {
        if (field.name.equals(name) && field.desc.equals(descriptor)) {
          return field.signature;
        }
      }
      for (MethodNode declared : type.methods) {
        if (declared.name.equals(name) && declared.desc.equals(descriptor)) {
          return declared.signature;
        }
      }
    }
    return null;
  }

  private static String packageOf(String className) {
    return className.substring(0, className.lastIndexOf('/') + 1);
  }
}
