package dev.lifeguard.agent.weave;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LocalVariableNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * Keeps the message of a {@code NullPointerException} as it would be without weaving. Advice moves
 * a method's variables to other slots, and the JVM names a variable by its slot unless the class
 * has a name for it. So each nameless load is given the name that the JVM would have used.
 */
final class VariableNames extends MethodVisitor {
  /** Byte Buddy leaves the name {@code this} on the first slot, so it passes under another. */
  private static final String MOVED_THIS = "<this>";

  private VariableNames(MethodVisitor next) {
    super(Opcodes.ASM9, next);
  }

  /** Adds the names to {@code method}, and returns what its advice must write to. */
  static MethodVisitor keep(ClassNode owner, MethodNode method, MethodVisitor next) {
    // Older class files allow only Java identifiers.
    if ((char) owner.version < Opcodes.V1_5) {
      return next;
    }
    List<AbstractInsnNode> loads = new ArrayList<>();
    List<String> names = new ArrayList<>();
    BitSet written = new BitSet();
    for (AbstractInsnNode instruction : method.instructions) {
      if (instruction instanceof VarInsnNode use) {
        if (use.getOpcode() >= Opcodes.ISTORE && use.getOpcode() <= Opcodes.ASTORE) {
          written.set(use.var);
        } else if (mayBeQuoted(use) && !hasName(method, use)) {
          loads.add(use);
          names.add(nameOf(method, use.var, written.get(use.var)));
        }
      }
    }
    for (int i = 0; i < loads.size(); i++) {
      VarInsnNode load = (VarInsnNode) loads.get(i);
      LabelNode start = new LabelNode();
      LabelNode end = new LabelNode();
      method.instructions.insertBefore(load, start);
      method.instructions.insert(load, end);
      String type = load.getOpcode() == Opcodes.ILOAD ? "I" : "Ljava/lang/Object;";
      // Ahead of the others, because the JVM takes the first, and lets a range run on by one.
      method.localVariables.add(
          0, new LocalVariableNode(names.get(i), type, null, start, end, load.var));
    }
    return new VariableNames(next);
  }

  @Override
  public void visitLocalVariable(
      String name, String type, String signature, Label start, Label end, int slot) {
    super.visitLocalVariable(
        name.equals(MOVED_THIS) ? "this" : name, type, signature, start, end, slot);
  }

  /** A message quotes objects, and the index of an element. */
  private static boolean mayBeQuoted(VarInsnNode use) {
    return use.getOpcode() == Opcodes.ALOAD
        || (use.getOpcode() == Opcodes.ILOAD
            && use.getNext() != null
            && use.getNext().getOpcode() == Opcodes.AALOAD);
  }

  private static boolean hasName(MethodNode method, VarInsnNode use) {
    InsnList code = method.instructions;
    int at = code.indexOf(use);
    for (LocalVariableNode known : method.localVariables) {
      if (known.index == use.var
          && !known.name.equals("this")
          && code.indexOf(known.start) < at
          && at < code.indexOf(known.end)) {
        return true;
      }
    }
    return false;
  }

  private static String nameOf(MethodNode method, int slot, boolean written) {
    int next = (method.access & Opcodes.ACC_STATIC) == 0 ? 1 : 0;
    if (slot < next && !written) {
      return MOVED_THIS;
    }
    Type[] parameters = Type.getArgumentTypes(method.desc);
    for (int i = 0; i < parameters.length && !written; i++) {
      if (slot == next) {
        return "<parameter" + (i + 1) + '>';
      }
      next += parameters[i].getSize();
    }
    return "<local" + slot + '>';
  }
}
