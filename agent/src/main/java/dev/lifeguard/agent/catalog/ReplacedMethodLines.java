package dev.lifeguard.agent.catalog;

import java.lang.StackWalker.StackFrame;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/**
 * Keeps the line numbers of methods that were running when their class was retransformed. For such
 * a call the JVM still gives the bytecode index, but not the file, and not always the line.
 */
public final class ReplacedMethodLines {
  private static final Map<Class<?>, ReplacedMethodLines> BY_CLASS =
      Collections.synchronizedMap(new WeakHashMap<>());

  private final Set<String> methodNames = ConcurrentHashMap.newKeySet();

  /** By name and descriptor: the line that starts at each bytecode index. */
  private final Map<String, TreeMap<Integer, Integer>> lineTables = new HashMap<>();

  private @Nullable String file;
  private @Nullable String sourceDebug;
  private boolean filled;

  private ReplacedMethodLines() {}

  /** These methods are running the code that the class was compiled with, and will be replaced. */
  public static void expect(Class<?> type, Set<String> methodNames) {
    ReplacedMethodLines lines = new ReplacedMethodLines();
    lines.methodNames.addAll(methodNames);
    BY_CLASS.put(type, lines);
  }

  /** These methods are running woven code, whose bytecode indexes differ. Only the file is kept. */
  public static void expectWoven(Class<?> type, Set<String> methodNames) {
    BY_CLASS
        .computeIfAbsent(type, unused -> new ReplacedMethodLines())
        .methodNames
        .removeAll(methodNames);
  }

  /** Is given the class file of each class that is being retransformed, before any change. */
  public static void retransforming(Class<?> type, byte[] original) {
    ReplacedMethodLines lines = BY_CLASS.get(type);
    if (lines != null) {
      lines.fill(original);
    }
  }

  /** The place of a frame that the JVM gives no source for, or null if it was not kept. */
  static SourceMap.@Nullable Place placeOf(StackFrame frame) {
    ReplacedMethodLines lines = BY_CLASS.get(frame.getDeclaringClass());
    return lines == null ? null : lines.find(frame);
  }

  private synchronized SourceMap.@Nullable Place find(StackFrame frame) {
    TreeMap<Integer, Integer> table =
        methodNames.contains(frame.getMethodName())
            ? lineTables.get(frame.getMethodName() + frame.getDescriptor())
            : null;
    Map.Entry<Integer, Integer> line =
        table == null ? null : table.floorEntry(frame.getByteCodeIndex());
    int number = line == null ? frame.getLineNumber() : line.getValue();
    return SourceMap.parse(sourceDebug).find(file, Math.max(0, number));
  }

  private synchronized void fill(byte[] classFile) {
    if (!filled) {
      filled = true;
      new LineTableReader(classFile).read();
    }
  }

  private final class LineTableReader extends ClassReader {
    private int bytecodeIndex;

    LineTableReader(byte[] classFile) {
      super(classFile);
    }

    @Override
    protected void readBytecodeInstructionOffset(int offset) {
      bytecodeIndex = offset;
    }

    void read() {
      accept(
          new ClassVisitor(Opcodes.ASM9) {
            @Override
            public void visitSource(String source, String debug) {
              file = source;
              sourceDebug = debug;
            }

            @Override
            public @Nullable MethodVisitor visitMethod(
                int access, String name, String descriptor, String signature, String[] thrown) {
              return methodNames.contains(name) ? collectLines(name + descriptor) : null;
            }
          },
          SKIP_FRAMES);
    }

    private MethodVisitor collectLines(String method) {
      TreeMap<Integer, Integer> table = new TreeMap<>();
      lineTables.put(method, table);
      return new MethodVisitor(Opcodes.ASM9) {
        @Override
        public void visitLineNumber(int line, Label start) {
          table.putIfAbsent(bytecodeIndex, line);
        }
      };
    }
  }
}
