package dev.lifeguard.agent.weave;

import java.util.ArrayList;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Small pieces of bytecode. All are straight-line, so no stack map frame has to be computed. */
public final class Bytecode {
  private Bytecode() {}

  public static AbstractInsnNode push(int value) {
    return value == (short) value ? new IntInsnNode(Opcodes.SIPUSH, value) : new LdcInsnNode(value);
  }

  public static AbstractInsnNode call(Class<?> hooks, String name, String descriptor) {
    return new MethodInsnNode(Opcodes.INVOKESTATIC, Type.getInternalName(hooks), name, descriptor);
  }

  public static boolean hasFrames(ClassNode type) {
    return (type.version & 0xffff) >= Opcodes.V1_6;
  }

  public static InsnList of(AbstractInsnNode... instructions) {
    InsnList list = new InsnList();
    for (AbstractInsnNode instruction : instructions) {
      list.add(instruction);
    }
    return list;
  }

  /** How many variable slots a type in a stack map frame takes. */
  static int slotsOf(Object frameType) {
    return Opcodes.LONG.equals(frameType) || Opcodes.DOUBLE.equals(frameType) ? 2 : 1;
  }

  /** Adds an int variable that is live all through the method, after all those that it has. */
  static int addInt(MethodNode method) {
    int slot = method.maxLocals++;
    for (AbstractInsnNode instruction : method.instructions) {
      if (instruction instanceof FrameNode frame) {
        frame.local = new ArrayList<>(frame.local);
        int used = 0;
        for (Object local : frame.local) {
          used += slotsOf(local);
        }
        for (; used < slot; used++) {
          frame.local.add(Opcodes.TOP);
        }
        frame.local.add(Opcodes.INTEGER);
      }
    }
    return slot;
  }

  /** The line on which a method starts, or 0. */
  static int firstLine(MethodNode method) {
    for (AbstractInsnNode instruction : method.instructions) {
      if (instruction instanceof LineNumberNode number) {
        return number.line;
      }
    }
    return 0;
  }
}
