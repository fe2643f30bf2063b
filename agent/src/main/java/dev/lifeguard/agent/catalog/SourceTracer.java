package dev.lifeguard.agent.catalog;

import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.analysis.SourceInterpreter;
import org.objectweb.asm.tree.analysis.SourceValue;

/** Follows a value through local variables and casts, back to the instructions that produce it. */
public final class SourceTracer extends SourceInterpreter {
  /** The source of {@code this} and of a parameter, which no instruction produces. */
  private static final SourceValue PARAMETER = new SourceValue(1, new LabelNode());

  public SourceTracer() {
    super(Opcodes.ASM9);
  }

  /** Whether an object is {@code this} or a parameter, on every path. */
  public static boolean isParameter(SourceValue object) {
    return object.insns.equals(PARAMETER.insns);
  }

  @Override
  public SourceValue newParameterValue(boolean isInstanceMethod, int local, Type type) {
    return type.getSize() == 1 ? PARAMETER : newValue(type);
  }

  @Override
  public SourceValue copyOperation(AbstractInsnNode instruction, SourceValue value) {
    return value;
  }

  @Override
  public SourceValue unaryOperation(AbstractInsnNode instruction, SourceValue value) {
    return instruction.getOpcode() == Opcodes.CHECKCAST
        ? value
        : super.unaryOperation(instruction, value);
  }
}
