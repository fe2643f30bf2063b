package dev.lifeguard.agent.weave;

import dev.lifeguard.agent.describe.Role;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Finds the private lists in which a hand-written pool keeps track of its objects. If the class
 * also iterates over a list, as to update or draw the objects, that list is the game's own.
 */
final class RegistryFields {
  private static final Set<String> ITERATING = Set.of("iterator", "forEach", "stream", "removeIf");

  private RegistryFields() {}

  /** Such fields of the class and of its nested data classes, each as {@code Class#field}. */
  static Set<String> of(ClassNode type, MethodMatcher matcher) {
    Set<String> usedByAcquire = new HashSet<>();
    Set<String> usedByGame = new HashSet<>();
    for (MethodNode method : type.methods) {
      List<Match> matches = matcher.match(type.name, method.name, method.desc, false);
      for (Match match : matches) {
        if (match.role() == Role.ACQUIRE) {
          addContainersUsed(type, method, usedByAcquire);
        }
      }
      if (matches.isEmpty() && !method.name.startsWith("<") && iteratesOrExposes(method)) {
        addContainersUsed(type, method, usedByGame);
      }
    }
    Set<String> registries = new HashSet<>();
    usedByAcquire.removeAll(usedByGame);
    for (FieldNode field : type.fields) {
      if ((field.access & Opcodes.ACC_PRIVATE) == 0) {
        usedByAcquire.remove(type.name + '#' + field.name);
      }
    }
    for (String field : usedByAcquire) {
      String owner = field.substring(0, field.indexOf('#'));
      if (owner.equals(type.name) || hasOnlyConstructors(owner, matcher)) {
        registries.add(field.replace('/', '.'));
      }
    }
    return registries;
  }

  private static boolean hasOnlyConstructors(String type, MethodMatcher matcher) {
    for (String name : matcher.files.methodsOf(type).keySet()) {
      if (!name.startsWith("<")) {
        return false;
      }
    }
    return true;
  }

  private static boolean iteratesOrExposes(MethodNode method) {
    for (AbstractInsnNode instruction : method.instructions) {
      if (instruction.getOpcode() == Opcodes.ARETURN
          || (instruction instanceof MethodInsnNode call && ITERATING.contains(call.name))
          || (instruction instanceof JumpInsnNode jump
              && method.instructions.indexOf(jump.label) < method.instructions.indexOf(jump))) {
        return true;
      }
    }
    return false;
  }

  private static void addContainersUsed(ClassNode type, MethodNode method, Set<String> names) {
    for (AbstractInsnNode instruction : method.instructions) {
      if (instruction instanceof FieldInsnNode field
          && (field.owner.equals(type.name) || field.owner.startsWith(type.name + '$'))
          && Hook.isContainer(Type.getType(field.desc))) {
        names.add(field.owner + '#' + field.name);
      }
    }
  }
}
