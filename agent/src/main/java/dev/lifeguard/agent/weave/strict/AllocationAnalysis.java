package dev.lifeguard.agent.weave.strict;

import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;

/** Decides whether a value is a newly allocated object to which nothing else refers. */
final class AllocationAnalysis {
  private static final int MAX_FACTORY_LENGTH = 64;

  /** Kotlin reaches a factory through another that fills in default arguments. */
  private static final int MAX_FACTORY_DEPTH = 3;

  private final MethodLookup methods;

  AllocationAnalysis(MethodLookup methods) {
    this.methods = methods;
  }

  /** Whether a field write or a setter call stores a new object. */
  boolean storesNew(AbstractInsnNode write) {
    return isNew(Instructions.operand(write, 0), MAX_FACTORY_DEPTH);
  }

  /** {@code new V()}, {@code new V().set(v)}, {@code v.cpy()}, or a small factory's result. */
  private boolean isNew(@Nullable AbstractInsnNode value, int depth) {
    if (value instanceof VarInsnNode load) {
      return load.getOpcode() == Opcodes.ALOAD && isNew(lastStoredValue(load), depth);
    }
    if (!(value instanceof MethodInsnNode call)) {
      return Instructions.opcodeOf(value) == Opcodes.NEW;
    }
    if (call.getOpcode() == Opcodes.INVOKEVIRTUAL
        && call.desc.endsWith(")L" + call.owner + ';')
        && (call.name.equals("cpy") || isNew(Instructions.receiver(call), depth))) {
      return true;
    }
    MethodLookup.Declaration callee =
        depth > 0 && call.desc.endsWith(";") ? methods.find(call) : null;
    return callee != null && isFactory(callee.method(), depth - 1);
  }

  private boolean isFactory(MethodNode method, int depth) {
    if (method.instructions.size() == 0 || method.instructions.size() > MAX_FACTORY_LENGTH) {
      return false;
    }
    for (AbstractInsnNode instruction : method.instructions) {
      boolean returnsOld =
          instruction.getOpcode() == Opcodes.ARETURN
              && !isNew(Instructions.operand(instruction, 0), depth);
      if (returnsOld || sharesObject(instruction, method)) {
        return false;
      }
    }
    return true;
  }

  /** Whether it may store the factory's result where others can find it, as a cache does. */
  private static boolean sharesObject(AbstractInsnNode instruction, MethodNode factory) {
    int opcode = instruction.getOpcode();
    if (opcode == Opcodes.PUTFIELD || opcode == Opcodes.PUTSTATIC) {
      return factory.desc.endsWith(')' + ((FieldInsnNode) instruction).desc);
    }
    return opcode == Opcodes.AASTORE
        || (instruction instanceof MethodInsnNode call
            && call.desc.contains("Ljava/lang/Object;")
            && MethodNames.adds(call.name));
  }

  /**
   * What straight-line code has just stored in the variable, as Kotlin's {@code apply} does. Null
   * if the variable has since been passed to a method or stored elsewhere.
   */
  private static @Nullable AbstractInsnNode lastStoredValue(VarInsnNode load) {
    for (AbstractInsnNode at = load.getPrevious();
        at != null && at.getType() != AbstractInsnNode.FRAME;
        at = at.getPrevious()) {
      if (at.getOpcode() == Opcodes.ASTORE && ((VarInsnNode) at).var == load.var) {
        return Instructions.operand(at, 0);
      }
      int stored =
          at instanceof MethodInsnNode call && !call.owner.startsWith("kotlin/")
              ? Type.getArgumentCount(call.desc)
              : at.getOpcode() == Opcodes.PUTFIELD || at.getOpcode() == Opcodes.PUTSTATIC ? 1 : 0;
      for (int i = 0; i < stored; i++) {
        if (Instructions.operand(at, i) instanceof VarInsnNode other && other.var == load.var) {
          return null;
        }
      }
    }
    return null;
  }
}
