package dev.lifeguard.agent.weave.strict;

import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/** Finds an instruction's neighbours, and the instructions that pushed its operands. */
final class Instructions {
  /** Bounds the search for an operand, which may be in a long array initialiser. */
  private static final int MAX_STEPS = 128;

  /**
   * How a value is reached: {@code a.b.c} is variable {@code a} at depth 2.
   *
   * @param text the same for two expressions that read the same variable and fields
   */
  record Path(int variable, int depth, String text) {}

  private Instructions() {}

  static @Nullable AbstractInsnNode next(AbstractInsnNode instruction) {
    AbstractInsnNode next = instruction.getNext();
    while (next != null && next.getOpcode() < 0) {
      next = next.getNext();
    }
    return next;
  }

  static @Nullable AbstractInsnNode previous(AbstractInsnNode instruction) {
    AbstractInsnNode previous = instruction.getPrevious();
    while (previous != null && previous.getOpcode() < 0) {
      previous = previous.getPrevious();
    }
    return previous;
  }

  static int opcodeOf(@Nullable AbstractInsnNode instruction) {
    return instruction == null ? Opcodes.NOP : instruction.getOpcode();
  }

  static boolean branches(AbstractInsnNode instruction) {
    int opcode = instruction.getOpcode();
    return instruction instanceof JumpInsnNode
        || opcode == Opcodes.TABLESWITCH
        || opcode == Opcodes.LOOKUPSWITCH;
  }

  static boolean returns(@Nullable AbstractInsnNode instruction) {
    return opcodeOf(instruction) >= Opcodes.IRETURN && opcodeOf(instruction) <= Opcodes.RETURN;
  }

  /** The instruction that pushed the object of a field access or an instance call, or null. */
  static @Nullable AbstractInsnNode receiver(AbstractInsnNode access) {
    if (access instanceof MethodInsnNode call) {
      return call.getOpcode() == Opcodes.INVOKESTATIC
          ? null
          : operand(call, Type.getArgumentCount(call.desc));
    }
    return operand(access, access.getOpcode() == Opcodes.PUTFIELD ? 1 : 0);
  }

  /**
   * The instruction that pushed the operand which lies under {@code above} others, ignoring casts
   * and copies. Null if that depends on a branch, as the value of {@code a ? b : c} does.
   */
  static @Nullable AbstractInsnNode operand(AbstractInsnNode consumer, int above) {
    int depth = above;
    AbstractInsnNode at = consumer.getPrevious();
    for (int steps = 0; at != null && steps < MAX_STEPS; steps++, at = at.getPrevious()) {
      int opcode = at.getOpcode();
      if (at.getType() == AbstractInsnNode.FRAME) {
        if (opcodeOf(previous(at)) == Opcodes.GOTO) {
          // The else branch of a conditional expression starts with the stack that its test left.
          AbstractInsnNode test = jumpTo(at);
          if (test == null) {
            return null;
          }
          at = test.getNext();
        } else if (depth == 0) {
          return null;
        }
      } else if (opcode == Opcodes.DUP) {
        depth = Math.max(0, depth - 1);
      } else if (opcode == Opcodes.DUP_X1) {
        depth = depth < 2 ? depth : depth == 2 ? 0 : depth - 1;
      } else if (opcode >= 0 && !isCast(opcode)) {
        int popped = popped(at);
        int pushed = pushesValue(at) ? 1 : 0;
        if (popped < 0 || depth < pushed) {
          return popped < 0 ? null : at;
        }
        depth += popped - pushed;
      }
    }
    return null;
  }

  /** Null unless the value is a variable, or is read from one through fields and getters. */
  static @Nullable Path pathOf(@Nullable AbstractInsnNode value) {
    if (value instanceof VarInsnNode load) {
      return new Path(load.var, 0, Integer.toString(load.var));
    }
    String property = value == null ? null : propertyRead(value);
    Path owner = value == null || property == null ? null : pathOf(receiver(value));
    return owner == null
        ? null
        : new Path(owner.variable(), owner.depth() + 1, owner.text() + '.' + property);
  }

  /** The name of the instance field that is read, directly or by a getter's name; or null. */
  static @Nullable String propertyRead(AbstractInsnNode instruction) {
    if (instruction instanceof MethodInsnNode call) {
      return call.desc.startsWith("()") ? MethodNames.propertyOfGetter(call.name) : null;
    }
    return instruction.getOpcode() == Opcodes.GETFIELD ? ((FieldInsnNode) instruction).name : null;
  }

  /** The name of the instance field that is written, directly or by a setter's name; or null. */
  static @Nullable String propertyWritten(AbstractInsnNode instruction) {
    if (instruction instanceof MethodInsnNode call) {
      return Type.getArgumentCount(call.desc) == 1 ? MethodNames.propertyOfSetter(call.name) : null;
    }
    return instruction.getOpcode() == Opcodes.PUTFIELD ? ((FieldInsnNode) instruction).name : null;
  }

  /** The nearest earlier conditional jump to the code that follows this frame, or null. */
  private static @Nullable AbstractInsnNode jumpTo(AbstractInsnNode frame) {
    AbstractInsnNode at = frame.getPrevious();
    for (int steps = 0; at != null && steps < MAX_STEPS; steps++, at = at.getPrevious()) {
      if (at instanceof JumpInsnNode jump
          && jump.getOpcode() != Opcodes.GOTO
          && next(jump.label) == next(frame)) {
        return jump;
      }
    }
    return null;
  }

  private static boolean isCast(int opcode) {
    return opcode == Opcodes.CHECKCAST || (opcode >= Opcodes.I2L && opcode <= Opcodes.I2S);
  }

  /** How many values it takes from the stack, or -1 if the search cannot pass it. */
  private static int popped(AbstractInsnNode instruction) {
    int opcode = instruction.getOpcode();
    if (instruction instanceof MethodInsnNode call) {
      return Type.getArgumentCount(call.desc) + (opcode == Opcodes.INVOKESTATIC ? 0 : 1);
    } else if (instruction instanceof InvokeDynamicInsnNode call) {
      return Type.getArgumentCount(call.desc);
    } else if (opcode <= Opcodes.ALOAD) {
      return 0;
    } else if (opcode <= Opcodes.SALOAD) {
      return 2;
    } else if (opcode <= Opcodes.ASTORE || (opcode >= Opcodes.INEG && opcode <= Opcodes.DNEG)) {
      return 1;
    } else if (opcode <= Opcodes.SASTORE) {
      return 3;
    } else if (opcode >= Opcodes.IADD && opcode <= Opcodes.DCMPG) {
      return opcode == Opcodes.IINC ? 0 : 2;
    } else if (opcode >= Opcodes.IFEQ && opcode <= Opcodes.IF_ACMPNE) {
      return opcode <= Opcodes.IFLE ? 1 : 2;
    }
    return switch (opcode) {
      case Opcodes.NEW, Opcodes.GETSTATIC -> 0;
      case Opcodes.POP,
          Opcodes.IFNULL,
          Opcodes.IFNONNULL,
          Opcodes.GETFIELD,
          Opcodes.PUTSTATIC,
          Opcodes.NEWARRAY,
          Opcodes.ANEWARRAY,
          Opcodes.ARRAYLENGTH,
          Opcodes.INSTANCEOF ->
          1;
      case Opcodes.PUTFIELD -> 2;
      default -> -1;
    };
  }

  private static boolean pushesValue(AbstractInsnNode instruction) {
    int opcode = instruction.getOpcode();
    if (instruction instanceof MethodInsnNode call) {
      return !call.desc.endsWith(")V");
    }
    return !(opcode >= Opcodes.ISTORE && opcode <= Opcodes.POP)
        && !(instruction instanceof JumpInsnNode)
        && opcode != Opcodes.NOP
        && opcode != Opcodes.IINC
        && opcode != Opcodes.PUTFIELD
        && opcode != Opcodes.PUTSTATIC;
  }
}
