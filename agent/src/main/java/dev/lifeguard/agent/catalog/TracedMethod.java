package dev.lifeguard.agent.catalog;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.analysis.Analyzer;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.Frame;
import org.objectweb.asm.tree.analysis.SourceValue;

/** The calls on one line of a method, and the instructions that produce the method's values. */
final class TracedMethod {
  final MethodNode node;
  final List<MethodInsnNode> calls;
  private final @Nullable Frame<SourceValue>[] frames;

  private TracedMethod(
      MethodNode node, List<MethodInsnNode> calls, @Nullable Frame<SourceValue>[] frames) {
    this.node = node;
    this.calls = calls;
    this.frames = frames;
  }

  /** Empty if the method has no call on that line. Without line numbers, all calls count. */
  static Optional<TracedMethod> of(ClassNode type, MethodNode method, Site site) {
    SourceMap sourceMap = SourceMap.parse(type.sourceDebug);
    List<MethodInsnNode> calls = new ArrayList<>();
    int line = 0;
    for (AbstractInsnNode instruction : method.instructions) {
      if (instruction instanceof LineNumberNode start) {
        line = sourceMap.find(type.sourceFile, start.line).line();
      } else if (instruction instanceof MethodInsnNode call && line == site.line()) {
        calls.add(call);
      }
    }
    try {
      return calls.isEmpty()
          ? Optional.empty()
          : Optional.of(
              new TracedMethod(
                  method, calls, new Analyzer<>(new SourceTracer()).analyze(type.name, method)));
    } catch (AnalyzerException oddBytecode) {
      return Optional.empty();
    }
  }

  Set<AbstractInsnNode> receiverOf(MethodInsnNode call) {
    return sourcesOf(call, Type.getArgumentCount(call.desc));
  }

  /** What can have produced an operand of an instruction. The last operand has depth 0. */
  Set<AbstractInsnNode> sourcesOf(AbstractInsnNode instruction, int depth) {
    Frame<SourceValue> frame = frames[node.instructions.indexOf(instruction)];
    return frame == null ? Set.of() : frame.getStack(frame.getStackSize() - 1 - depth).insns;
  }
}
