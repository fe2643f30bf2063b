package dev.lifeguard.agent.weave;

import static dev.lifeguard.agent.weave.Bytecode.call;
import static dev.lifeguard.agent.weave.Bytecode.push;

import dev.lifeguard.agent.describe.Operation;
import dev.lifeguard.agent.describe.Role;
import dev.lifeguard.agent.ledger.DisposableHooks;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;

/** Makes a disposable's constructors and its dispose method call {@link DisposableHooks}. */
public final class DisposableWeaving {
  private DisposableWeaving() {}

  /**
   * Returns false if the method does not have the object that its description says it disposes.
   *
   * @param siteTaken the instruction that stores the caller's site, as the method starts
   */
  static boolean addHook(MethodNode method, Match match, VarInsnNode siteTaken) {
    int type = match.pool().type.id;
    if (match.role() == Role.CONSTRUCT) {
      for (AbstractInsnNode instruction : method.instructions.toArray()) {
        if (instruction.getOpcode() == Opcodes.RETURN) {
          VarInsnNode self = new VarInsnNode(Opcodes.ALOAD, 0);
          method.instructions.insertBefore(instruction, hook("constructed", self, type, siteTaken));
        }
      }
      return true;
    }
    Operation operation = match.method().operation;
    boolean inOwnClass = operation.owner().equals(match.pool().description.poolClass());
    VarInsnNode subject = loadSubject(method, operation.subject(), inOwnClass);
    if (subject != null) {
      method.instructions.insert(siteTaken, hook("disposing", subject, type, siteTaken));
    }
    return subject != null;
  }

  /**
   * The instruction that loads the object on which a method acts, or null if it has none. {@link
   * Operation#AUTO} is the receiver if {@code prefersThis}, and otherwise the last object argument.
   */
  public static @Nullable VarInsnNode loadSubject(
      MethodNode method, int subject, boolean prefersThis) {
    boolean isStatic = (method.access & Opcodes.ACC_STATIC) != 0;
    if (!isStatic && (subject == Operation.THIS || (subject == Operation.AUTO && prefersThis))) {
      return new VarInsnNode(Opcodes.ALOAD, 0);
    }
    VarInsnNode load = null;
    Type[] arguments = Type.getArgumentTypes(method.desc);
    for (int i = 0, slot = isStatic ? 0 : 1;
        i < arguments.length;
        slot += arguments[i++].getSize()) {
      if (MethodMatcher.isObject(arguments[i]) && (subject == i || subject == Operation.AUTO)) {
        load = new VarInsnNode(Opcodes.ALOAD, slot);
      }
    }
    return load;
  }

  private static InsnList hook(String name, VarInsnNode object, int type, VarInsnNode siteTaken) {
    return Bytecode.of(
        object,
        push(type),
        new VarInsnNode(Opcodes.ILOAD, siteTaken.var),
        call(DisposableHooks.class, name, "(Ljava/lang/Object;II)V"));
  }
}
