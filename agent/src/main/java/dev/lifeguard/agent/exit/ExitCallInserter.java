package dev.lifeguard.agent.exit;

import dev.lifeguard.agent.jdk.JdkInternal;
import dev.lifeguard.agent.ledger.exit.ExitHooks;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** Inserts the calls to {@link ExitHooks} into a class file. */
final class ExitCallInserter extends ClassVisitor {
  private static final String HOOKS = Type.getInternalName(ExitHooks.class);
  private static final int VERSION_OFFSET = 6;

  /** A method that is changed. */
  private enum Target {
    RUN_HOOKS,
    HALT,
    ADD_HOOK,
    UNCAUGHT,
    MAIN
  }

  private final String owner;
  private boolean changed;

  private ExitCallInserter(String owner, ClassWriter writer) {
    super(Opcodes.ASM9, writer);
    this.owner = owner;
  }

  /** Returns null if the class has none of the methods. */
  static byte @Nullable [] insertCalls(String name, byte[] original) {
    // ASM refuses a version that it does not know, as the classes of a future JDK will have.
    ByteBuffer input = ByteBuffer.wrap(original.clone());
    short version = input.getShort(VERSION_OFFSET);
    input.putShort(VERSION_OFFSET, (short) Math.min(version, Opcodes.V17));
    ClassReader reader = new ClassReader(input.array());
    ClassWriter writer = new ClassWriter(reader, ClassWriter.COMPUTE_MAXS);
    ExitCallInserter inserter = new ExitCallInserter(name, writer);
    reader.accept(inserter, 0);
    return inserter.changed
        ? ByteBuffer.wrap(writer.toByteArray()).putShort(VERSION_OFFSET, version).array()
        : null;
  }

  @Override
  public MethodVisitor visitMethod(
      int access,
      String name,
      String descriptor,
      @Nullable String signature,
      String @Nullable [] exceptions) {
    MethodVisitor next = super.visitMethod(access, name, descriptor, signature, exceptions);
    Target target = targetOf(name, descriptor);
    changed |= target != null;
    return target == null ? next : new MethodCalls(target, next);
  }

  private @Nullable Target targetOf(String name, String descriptor) {
    if (owner.equals(ExitWeaver.SHUTDOWN)) {
      if (name.equals(JdkInternal.RUN_SHUTDOWN_HOOKS.memberName())) {
        return Target.RUN_HOOKS;
      }
      return name.equals(JdkInternal.HALT.memberName()) ? Target.HALT : null;
    } else if (owner.equals(ExitWeaver.HOOK_TABLE)) {
      boolean isAdd = name.equals(JdkInternal.ADD_SHUTDOWN_HOOK.memberName());
      return isAdd && descriptor.equals("(Ljava/lang/Thread;)V") ? Target.ADD_HOOK : null;
    } else if (owner.equals(ExitWeaver.THREAD_GROUP)) {
      return name.equals("uncaughtException") ? Target.UNCAUGHT : null;
    }
    return name.equals("main") && descriptor.equals("([Ljava/lang/String;)V") ? Target.MAIN : null;
  }

  private static final class MethodCalls extends MethodVisitor {
    private final Target target;

    MethodCalls(Target target, MethodVisitor next) {
      super(Opcodes.ASM9, next);
      this.target = target;
    }

    @Override
    public void visitCode() {
      super.visitCode();
      if (target == Target.RUN_HOOKS) {
        call("beforeShutdownHooks", "()V");
      } else if (target == Target.HALT) {
        call("beforeHalt", "()V");
      } else if (target == Target.UNCAUGHT) {
        super.visitVarInsn(Opcodes.ALOAD, 2);
        call("uncaught", "(Ljava/lang/Throwable;)V");
      } else if (target == Target.ADD_HOOK) {
        returnIfHookIsTaken();
      }
    }

    @Override
    public void visitInsn(int opcode) {
      if (opcode == Opcodes.RETURN && target == Target.RUN_HOOKS) {
        call("afterShutdownHooks", "()V");
      } else if (opcode == Opcodes.RETURN && target == Target.MAIN) {
        call("mainReturned", "()V");
      }
      super.visitInsn(opcode);
    }

    private void returnIfHookIsTaken() {
      Label notTaken = new Label();
      super.visitVarInsn(Opcodes.ALOAD, 0);
      call("takeShutdownHook", "(Ljava/lang/Thread;)Z");
      super.visitJumpInsn(Opcodes.IFEQ, notTaken);
      super.visitInsn(Opcodes.RETURN);
      super.visitLabel(notTaken);
      super.visitFrame(Opcodes.F_SAME, 0, null, 0, null);
      // The method's own first instruction may have a frame too, and two cannot share an offset.
      super.visitInsn(Opcodes.NOP);
    }

    private void call(String hook, String descriptor) {
      super.visitMethodInsn(Opcodes.INVOKESTATIC, HOOKS, hook, descriptor, false);
    }
  }
}
