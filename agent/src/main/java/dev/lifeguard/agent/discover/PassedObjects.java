package dev.lifeguard.agent.discover;

import dev.lifeguard.agent.catalog.SourceTracer;
import java.util.Arrays;
import java.util.List;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.analysis.Analyzer;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.Frame;
import org.objectweb.asm.tree.analysis.SourceValue;

/** Tells whether a method only passes an object between its caller and one of its calls. */
public final class PassedObjects {
  private PassedObjects() {}

  /** Whether it returns the call's result, and neither stores it nor passes it to a method. */
  public static boolean onlyReturnsResultOf(String owner, MethodNode method, MethodInsnNode call) {
    List<Frame<SourceValue>> frames = framesOf(owner, method);
    boolean returned = false;
    for (int i = 0; i < frames.size(); i++) {
      AbstractInsnNode instruction = method.instructions.get(i);
      Frame<SourceValue> frame = frames.get(i);
      for (int depth = 0; frame != null && depth < valuesHandedOn(instruction); depth++) {
        if (fromTop(frame, depth).insns.contains(call)) {
          if (instruction.getOpcode() != Opcodes.ARETURN) {
            return false;
          }
          returned = true;
        }
      }
    }
    return returned;
  }

  /** Whether the call's last object argument is {@code this} or one of the method's parameters. */
  public static boolean passesOwnArgumentTo(String owner, MethodNode method, MethodInsnNode call) {
    List<Frame<SourceValue>> frames = framesOf(owner, method);
    Frame<SourceValue> frame =
        frames.isEmpty() ? null : frames.get(method.instructions.indexOf(call));
    Type[] arguments = Type.getArgumentTypes(call.desc);
    for (int depth = 0; frame != null && depth < arguments.length; depth++) {
      if (arguments[arguments.length - 1 - depth].getSort() >= Type.ARRAY) {
        return SourceTracer.isParameter(fromTop(frame, depth));
      }
    }
    return false;
  }

  /** How many values from the top of the stack the instruction returns, stores or passes. */
  private static int valuesHandedOn(AbstractInsnNode instruction) {
    return switch (instruction.getOpcode()) {
      case Opcodes.ARETURN, Opcodes.PUTFIELD, Opcodes.PUTSTATIC, Opcodes.AASTORE -> 1;
      default -> instruction instanceof MethodInsnNode call ? Type.getArgumentCount(call.desc) : 0;
    };
  }

  private static SourceValue fromTop(Frame<SourceValue> frame, int depth) {
    return frame.getStack(frame.getStackSize() - 1 - depth);
  }

  /** Empty if the code cannot be analysed. Dead code has null frames. */
  private static List<Frame<SourceValue>> framesOf(String owner, MethodNode method) {
    try {
      return Arrays.asList(new Analyzer<>(new SourceTracer()).analyze(owner, method));
    } catch (AnalyzerException oddBytecode) {
      return List.of();
    }
  }
}
