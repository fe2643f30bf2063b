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

  /** The names of such fields. The class must have all of its methods. */
  static Set<String> of(ClassNode type, MethodMatcher matcher) {
    Set<String> usedByAcquire = new HashSet<>();
    Set<String> usedByGame = new HashSet<>();
    for (MethodNode method : type.methods) {
      List<Match> matches = matcher.match(type.name, method.name, method.desc, false);
      for (Match match : matches) {
        if (match.role() == Role.ACQUIRE) {
          addFieldsRead(type, method, usedByAcquire);
        }
      }
      if (matches.isEmpty() && !method.name.startsWith("<") && iteratesOrExposes(method)) {
        addFieldsRead(type, method, usedByGame);
      }
    }
    Set<String> registries = new HashSet<>();
    for (FieldNode field : type.fields) {
      if (usedByAcquire.contains(field.name)
          && !usedByGame.contains(field.name)
          && (field.access & Opcodes.ACC_PRIVATE) != 0
          && Hook.isContainer(Type.getType(field.desc))) {
        registries.add(field.name);
      }
    }
    return registries;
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

  private static void addFieldsRead(ClassNode type, MethodNode method, Set<String> names) {
    for (AbstractInsnNode instruction : method.instructions) {
      if (instruction instanceof FieldInsnNode field && field.owner.equals(type.name)) {
        names.add(field.name);
      }
    }
  }
}
