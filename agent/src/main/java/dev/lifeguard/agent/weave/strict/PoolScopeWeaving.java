package dev.lifeguard.agent.weave.strict;

import static dev.lifeguard.agent.weave.Bytecode.call;
import static dev.lifeguard.agent.weave.Bytecode.push;

import dev.lifeguard.agent.describe.Role;
import dev.lifeguard.agent.ledger.strict.PoolCallDepth;
import dev.lifeguard.agent.ledger.strict.Shadows;
import dev.lifeguard.agent.weave.Bytecode;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TryCatchBlockNode;
import org.objectweb.asm.tree.VarInsnNode;

/** Makes each of a pool's own methods report when it starts and ends. */
final class PoolScopeWeaving {
  private PoolScopeWeaving() {}

  /** Wraps the method as {@code try} and {@code finally} would. The handler needs no variable. */
  static void weave(ClassContext owner, MethodNode method) {
    int weight = owner.callDepthOf(method);
    if (weight == 0) {
      return;
    }
    InsnList code = method.instructions;
    for (AbstractInsnNode instruction : code.toArray()) {
      int opcode = instruction.getOpcode();
      if (opcode == Opcodes.ARETURN && owner.has(method, Role.CREATE)) {
        code.insertBefore(
            instruction,
            Bytecode.of(
                new InsnNode(Opcodes.DUP),
                call(Shadows.class, "created", "(Ljava/lang/Object;)V")));
      }
      if (opcode >= Opcodes.IRETURN && opcode <= Opcodes.RETURN) {
        code.insertBefore(instruction, exit(weight));
      }
    }
    LabelNode start = new LabelNode();
    LabelNode handler = new LabelNode();
    if (overridesRelease(owner, method)) {
      code.insert(
          Bytecode.of(
              new VarInsnNode(Opcodes.ALOAD, 1),
              call(Shadows.class, "resetting", "(Ljava/lang/Object;)V")));
    }
    code.insert(Bytecode.of(push(weight), call(PoolCallDepth.class, "enter", "(I)V"), start));
    code.add(handler);
    if (Bytecode.hasFrames(owner.type)) {
      code.add(
          new FrameNode(Opcodes.F_FULL, 0, new Object[0], 1, new Object[] {"java/lang/Throwable"}));
    }
    code.add(exit(weight));
    code.add(new InsnNode(Opcodes.ATHROW));
    method.tryCatchBlocks.add(new TryCatchBlockNode(start, handler, handler, null));
    method.maxStack += 2;
  }

  private static boolean overridesRelease(ClassContext owner, MethodNode method) {
    boolean callsSuper = false;
    for (AbstractInsnNode instruction : method.instructions) {
      callsSuper |=
          instruction.getOpcode() == Opcodes.INVOKESPECIAL
              && ((MethodInsnNode) instruction).name.equals(method.name);
    }
    return callsSuper
        && owner.has(method, Role.RELEASE)
        && (method.access & Opcodes.ACC_STATIC) == 0
        && method.desc.startsWith("(L")
        && method.desc.indexOf(';') + 1 == method.desc.indexOf(')');
  }

  private static InsnList exit(int weight) {
    return Bytecode.of(push(weight), call(PoolCallDepth.class, "exit", "(I)V"));
  }
}
