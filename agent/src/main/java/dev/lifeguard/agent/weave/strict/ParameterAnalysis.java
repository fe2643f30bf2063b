package dev.lifeguard.agent.weave.strict;

import dev.lifeguard.agent.weave.strict.Instructions.Path;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;

/** Follows through a method's variables the objects that its caller has passed to it. */
final class ParameterAnalysis {
  /** By variable: how many fields lie between a parameter and its value. */
  private final Map<Integer, Integer> depths = new HashMap<>();

  /** The first {@code capturedSlots} variables are what a lambda has captured. */
  ParameterAnalysis(MethodNode method, int capturedSlots) {
    int slots = slotsOf(method.desc) + ((method.access & Opcodes.ACC_STATIC) == 0 ? 1 : 0);
    for (int variable = capturedSlots; variable < slots; variable++) {
      depths.put(variable, 0);
    }
  }

  /** By the name and descriptor of each lambda's method. */
  static Map<String, Integer> capturedSlots(ClassNode type) {
    Map<String, Integer> slots = new HashMap<>();
    for (MethodNode method : type.methods) {
      for (AbstractInsnNode instruction : method.instructions) {
        if (instruction instanceof InvokeDynamicInsnNode lambda
            && lambda.bsmArgs.length > 1
            && lambda.bsmArgs[1] instanceof Handle body
            && body.getOwner().equals(type.name)
            && body.getName().contains("lambda")) {
          slots.put(body.getName() + body.getDesc(), slotsOf(lambda.desc));
        }
      }
    }
    return slots;
  }

  /** Must be called for each store of a reference, in turn. */
  void stored(VarInsnNode store) {
    depths.put(store.var, depthOf(Instructions.pathOf(Instructions.operand(store, 0))));
  }

  /** 0 for a parameter, 1 for a field of one, and so on; or -1. */
  int depthOf(@Nullable Path path) {
    int depth = path == null ? -1 : depths.getOrDefault(path.variable(), -1);
    return path == null || depth < 0 ? -1 : depth + path.depth();
  }

  private static int slotsOf(String descriptor) {
    return (Type.getArgumentsAndReturnSizes(descriptor) >> 2) - 1;
  }
}
