package dev.lifeguard.agent.weave.strict;

import dev.lifeguard.agent.catalog.PoolCatalog;
import dev.lifeguard.agent.describe.Role;
import dev.lifeguard.agent.ledger.DisposableHooks;
import dev.lifeguard.agent.weave.Bytecode;
import dev.lifeguard.agent.weave.DisposableWeaving;
import dev.lifeguard.agent.weave.MethodMatcher;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;

/** Puts a check before each described {@linkplain Role#USE use} of a disposable. */
final class DisposableUseWeaving {
  private DisposableUseWeaving() {}

  static void weave(MethodMatcher matcher, ClassContext owner, MethodNode method) {
    boolean changed = false;
    for (AbstractInsnNode instruction : method.instructions.toArray()) {
      if (instruction.getOpcode() == Opcodes.GETFIELD
          && isUse(matcher, (FieldInsnNode) instruction)) {
        method.instructions.insertBefore(instruction, check(new InsnNode(Opcodes.DUP)));
        changed = true;
      }
    }
    for (PoolCatalog.RegisteredMethod use : matcher.catalog.usesIn(owner.type.name)) {
      VarInsnNode subject =
          use.operation.matches(method.name, method.desc)
              ? DisposableWeaving.loadSubject(method, use.operation.subject(), true)
              : null;
      if (subject != null) {
        method.instructions.insert(check(subject));
        changed = true;
      }
    }
    method.maxStack += changed ? 1 : 0;
  }

  private static boolean isUse(MethodMatcher matcher, FieldInsnNode read) {
    for (PoolCatalog.RegisteredMethod use : matcher.catalog.usesNamed(read.name)) {
      if (matcher.files.isSubtype(read.owner, use.owner)) {
        return true;
      }
    }
    return false;
  }

  private static InsnList check(AbstractInsnNode loadObject) {
    return Bytecode.of(
        loadObject, Bytecode.call(DisposableHooks.class, "using", "(Ljava/lang/Object;)V"));
  }
}
