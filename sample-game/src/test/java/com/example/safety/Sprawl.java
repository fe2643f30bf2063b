package com.example.safety;

import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ARETURN;
import static org.objectweb.asm.Opcodes.ASTORE;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.NEW;
import static org.objectweb.asm.Opcodes.RETURN;
import static org.objectweb.asm.Opcodes.V17;

import com.badlogic.gdx.utils.Pool;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;

/**
 * A huge game, whose code it writes itself: so many parts, each with a line that makes a pool, so
 * many pairs of lines that use it, and a double release. It plays until it is told to stop.
 */
public final class Sprawl {
  public static final class Thing {}

  /** With no room for idle objects, a double release has no further consequence. */
  public static final class Things extends Pool<Thing> {
    public Things() {
      super(1, 0);
    }

    @Override
    protected Thing newObject() {
      return new Thing();
    }
  }

  private static final String POOL = Type.getInternalName(Things.class);
  private static final int PARTS_IN_A_CLASS = 100;

  private record Part(Method play, Object pool) {}

  private Sprawl() {}

  public static void main(String[] args) throws Exception {
    int parts = Integer.parseInt(args[0]);
    List<Part> game = new ArrayList<>();
    while (game.size() < parts) {
      Class<?> level =
          MethodHandles.lookup().defineClass(write(game.size(), Integer.parseInt(args[1])));
      for (int i = 0; i < PARTS_IN_A_CLASS; i++) {
        Object pool = level.getMethod("make" + i).invoke(null);
        game.add(new Part(level.getMethod("play" + i, Things.class), pool));
      }
    }
    long rounds = 0;
    do {
      for (Part part : game) {
        part.play.invoke(null, part.pool);
      }
      if (rounds++ == 0) {
        System.out.println("playing");
      }
      Thread.sleep(50);
    } while (System.in.available() == 0);
    System.out.println(rounds);
  }

  private static byte[] write(int number, int pairs) {
    ClassWriter type = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    type.visit(
        V17, ACC_PUBLIC, "com/example/safety/Level" + number, null, "java/lang/Object", null);
    type.visitSource("Level" + number + ".java", null);
    int line = 0;
    for (int i = 0; i < PARTS_IN_A_CLASS; i++) {
      MethodVisitor make = method(type, "make" + i, "()Ljava/lang/Object;");
      startLine(make, ++line);
      make.visitTypeInsn(NEW, POOL);
      make.visitInsn(DUP);
      make.visitMethodInsn(INVOKESPECIAL, POOL, "<init>", "()V", false);
      end(make, ARETURN);

      MethodVisitor play = method(type, "play" + i, "(L" + POOL + ";)V");
      for (int pair = 0; pair < pairs; pair++) {
        startLine(play, ++line);
        play.visitVarInsn(ALOAD, 0);
        play.visitMethodInsn(INVOKEVIRTUAL, POOL, "obtain", "()Ljava/lang/Object;", false);
        play.visitVarInsn(ASTORE, 1);
        free(play, ++line);
      }
      free(play, ++line);
      end(play, RETURN);
    }
    return type.toByteArray();
  }

  private static MethodVisitor method(ClassWriter type, String name, String descriptor) {
    return type.visitMethod(ACC_PUBLIC | ACC_STATIC, name, descriptor, null, null);
  }

  private static void free(MethodVisitor code, int line) {
    startLine(code, line);
    code.visitVarInsn(ALOAD, 0);
    code.visitVarInsn(ALOAD, 1);
    code.visitMethodInsn(INVOKEVIRTUAL, POOL, "free", "(Ljava/lang/Object;)V", false);
  }

  private static void startLine(MethodVisitor code, int line) {
    Label start = new Label();
    code.visitLabel(start);
    code.visitLineNumber(line, start);
  }

  private static void end(MethodVisitor code, int opcode) {
    code.visitInsn(opcode);
    code.visitMaxs(0, 0);
  }
}
