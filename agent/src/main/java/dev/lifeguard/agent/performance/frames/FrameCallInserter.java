package dev.lifeguard.agent.performance.frames;

import dev.lifeguard.agent.ledger.frame.FrameHooks;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** Wraps a class's frame method in calls to {@link FrameHooks}, as try and finally would. */
final class FrameCallInserter extends ClassVisitor {
  private static final String HOOKS = Type.getInternalName(FrameHooks.class);

  private final FrameMethod frameMethod;
  private final String label;
  private boolean hasStackMaps;

  private FrameCallInserter(ClassWriter writer, FrameMethod frameMethod, String label) {
    super(Opcodes.ASM9, writer);
    this.frameMethod = frameMethod;
    this.label = label;
  }

  static byte[] insert(ClassReader reader, FrameMethod frameMethod) {
    ClassWriter writer = new ClassWriter(reader, 0);
    String label = reader.getClassName().replace('/', '.') + '#' + frameMethod.name();
    reader.accept(new FrameCallInserter(writer, frameMethod, label), 0);
    return writer.toByteArray();
  }

  @Override
  public void visit(
      int version,
      int access,
      String name,
      @Nullable String signature,
      @Nullable String superName,
      String @Nullable [] interfaces) {
    hasStackMaps = (version & 0xffff) >= Opcodes.V1_6;
    super.visit(version, access, name, signature, superName, interfaces);
  }

  @Override
  public MethodVisitor visitMethod(
      int access,
      String name,
      String descriptor,
      @Nullable String signature,
      String @Nullable [] exceptions) {
    MethodVisitor next = super.visitMethod(access, name, descriptor, signature, exceptions);
    return frameMethod.matches(name, descriptor) ? new Wrapper(next) : next;
  }

  private final class Wrapper extends MethodVisitor {
    private final Label start = new Label();

    Wrapper(MethodVisitor next) {
      super(Opcodes.ASM9, next);
    }

    @Override
    public void visitCode() {
      super.visitCode();
      super.visitLdcInsn(label);
      super.visitMethodInsn(Opcodes.INVOKESTATIC, HOOKS, "enter", "(Ljava/lang/String;)V", false);
      super.visitLabel(start);
    }

    @Override
    public void visitInsn(int opcode) {
      if (opcode >= Opcodes.IRETURN && opcode <= Opcodes.RETURN) {
        callExit();
      }
      super.visitInsn(opcode);
    }

    /** The handler is declared last, so that the method's own handlers take precedence. */
    @Override
    public void visitMaxs(int maxStack, int maxLocals) {
      Label handler = new Label();
      super.visitTryCatchBlock(start, handler, handler, null);
      super.visitLabel(handler);
      if (hasStackMaps) {
        super.visitFrame(Opcodes.F_FULL, 0, new Object[0], 1, new Object[] {"java/lang/Throwable"});
      }
      callExit();
      super.visitInsn(Opcodes.ATHROW);
      super.visitMaxs(Math.max(1, maxStack), maxLocals);
    }

    private void callExit() {
      super.visitMethodInsn(Opcodes.INVOKESTATIC, HOOKS, "exit", "()V", false);
    }
  }
}
