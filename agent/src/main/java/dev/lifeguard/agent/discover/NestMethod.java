package dev.lifeguard.agent.discover;

import java.util.ArrayList;
import java.util.List;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** A method of the nest. There is one instance for each, so identity compares them. */
final class NestMethod {
  final ClassNode owner;
  final MethodNode node;

  NestMethod(ClassNode owner, MethodNode node) {
    this.owner = owner;
    this.node = node;
  }

  boolean is(int access) {
    return (node.access & access) != 0;
  }

  /** Whether only the nest can call it. */
  boolean isHelper() {
    return is(Opcodes.ACC_PRIVATE) || node.name.startsWith("access$");
  }

  boolean isLambda() {
    return node.name.contains("lambda");
  }

  boolean isInitialiser() {
    return node.name.charAt(0) == '<';
  }

  String returnType() {
    return node.desc.substring(node.desc.indexOf(')') + 1);
  }

  /** As a description names it, with its bridges. */
  String asOperationName() {
    return owner.name.replace('/', '.')
        + '#'
        + node.name
        + node.desc.substring(0, node.desc.indexOf(')') + 1);
  }

  /** As a sentence names it. */
  String displayName() {
    return owner.name.substring(owner.name.lastIndexOf('/') + 1) + '.' + node.name;
  }

  List<MethodInsnNode> calls() {
    List<MethodInsnNode> calls = new ArrayList<>();
    for (AbstractInsnNode instruction : node.instructions) {
      if (instruction instanceof MethodInsnNode call) {
        calls.add(call);
      }
    }
    return calls;
  }

  boolean mentions(String fieldName) {
    for (AbstractInsnNode instruction : node.instructions) {
      if (instruction instanceof FieldInsnNode field && field.name.equals(fieldName)) {
        return true;
      }
    }
    return false;
  }
}
