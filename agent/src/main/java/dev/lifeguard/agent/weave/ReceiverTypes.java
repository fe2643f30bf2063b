package dev.lifeguard.agent.weave;

import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.LocalVariableNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;

/** Finds which class of objects a pool has, from the declaration that a call gets the pool from. */
final class ReceiverTypes {
  private final MethodNode method;
  private final ClassFiles files;

  ReceiverTypes(MethodNode method, ClassFiles files) {
    this.method = method;
    this.files = files;
  }

  /**
   * For a call with no arguments: {@code Bullet} if its receiver is declared as {@code
   * Pool<Bullet>}, and {@code Object} if no declaration tells.
   */
  String pooledTypeOf(MethodInsnNode call) {
    String found = pooledTypeOfReceiver(call);
    return found == null ? Object.class.getName() : found.replace('/', '.');
  }

  private @Nullable String pooledTypeOfReceiver(MethodInsnNode call) {
    AbstractInsnNode receiver = call.getPrevious();
    // A receiver that has several sources is followed by a frame, which stops this.
    while (receiver != null
        && (receiver instanceof LineNumberNode || receiver.getType() == AbstractInsnNode.LABEL)) {
      receiver = receiver.getPrevious();
    }
    String signature = null;
    if (receiver instanceof VarInsnNode load) {
      signature = signatureOf(load);
    } else if (receiver instanceof FieldInsnNode field) {
      signature = signatureOf(field.owner, field.name, field.desc);
    } else if (receiver instanceof MethodInsnNode getter) {
      if (getter.desc.startsWith("()") && packageOf(getter.owner).equals(packageOf(call.owner))) {
        // One part of a pool returns another, as a Generator does its Distributor.
        return pooledTypeOfReceiver(getter);
      }
      signature = signatureOf(getter.owner, getter.name, getter.desc);
    }
    return signature == null ? null : Signatures.lastTypeArgument(signature);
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
    for (String className : files.lineage(owner)) {
      ClassNode type = new ClassNode();
      ClassReader reader = files.read(className);
      if (reader != null) {
        reader.accept(type, ClassReader.SKIP_CODE);
      }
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
