package dev.lifeguard.agent.weave.strict;

import static dev.lifeguard.agent.weave.strict.Instructions.next;
import static dev.lifeguard.agent.weave.strict.Instructions.previous;

import dev.lifeguard.agent.weave.strict.Instructions.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Finds the fields that one method compares with a value and then updates to it: {@code if (lastX
 * != x) lastX = x}. Whatever the last user left there, the field ends up with the new user's value.
 */
final class CacheAnalysis {
  private static final Set<String> COMPARISONS =
      Set.of("equals", "epsilonEquals", "areEqual", "isEqual", "compare");

  /** The field reads, and the {@code equals} calls, that look at such a field. */
  final Set<AbstractInsnNode> comparisons = new HashSet<>();

  /**
   * The writes of other fields that run only on a change, and so hold the cached results. Also the
   * update of a cache that is a comparison's argument, since a call is followed only into its
   * receiver.
   */
  final Set<AbstractInsnNode> cachedResults = new HashSet<>();

  private final Set<AbstractInsnNode> updatesOfArguments = new HashSet<>();

  CacheAnalysis(MethodNode method) {
    // By each update, the read of the field that it updates.
    Map<AbstractInsnNode, AbstractInsnNode> updates = new HashMap<>();
    for (AbstractInsnNode instruction : method.instructions) {
      int operands = operandsCompared(instruction);
      if (operands >= 2) {
        AbstractInsnNode left = Instructions.operand(instruction, operands - 1);
        AbstractInsnNode right = Instructions.operand(instruction, operands - 2);
        findUpdate(instruction, left, right, updates);
        findUpdate(instruction, right, left, updates);
      }
    }
    // What a setter writes on a change is ordinary state.
    if (!MethodNames.replaces(method.name)) {
      for (Map.Entry<AbstractInsnNode, AbstractInsnNode> update : updates.entrySet()) {
        addResultsAround(update.getKey(), update.getValue());
      }
      cachedResults.removeAll(updates.keySet());
    }
    cachedResults.addAll(updatesOfArguments);
  }

  /** How many operands a test for equality takes, or 0 if it is no such test. */
  private static int operandsCompared(AbstractInsnNode instruction) {
    if (instruction instanceof MethodInsnNode call) {
      int receiver = call.getOpcode() == Opcodes.INVOKESTATIC ? 0 : 1;
      return COMPARISONS.contains(call.name) ? receiver + Type.getArgumentCount(call.desc) : 0;
    }
    return switch (instruction.getOpcode()) {
      case Opcodes.IF_ICMPEQ, Opcodes.IF_ICMPNE, Opcodes.IF_ACMPEQ, Opcodes.IF_ACMPNE -> 2;
      case Opcodes.LCMP, Opcodes.FCMPL, Opcodes.FCMPG, Opcodes.DCMPL, Opcodes.DCMPG -> {
        int jump = Instructions.opcodeOf(next(instruction));
        yield jump == Opcodes.IFEQ || jump == Opcodes.IFNE ? 2 : 0;
      }
      case Opcodes.ISUB, Opcodes.LSUB, Opcodes.FSUB, Opcodes.DSUB ->
          isTolerance(instruction) ? 2 : 0;
      default -> 0;
    };
  }

  /** {@code Math.abs(a - b) > epsilon}, as opposed to a distance that is added up. */
  private static boolean isTolerance(AbstractInsnNode subtraction) {
    if (!(next(subtraction) instanceof MethodInsnNode abs) || !abs.name.equals("abs")) {
      return false;
    }
    AbstractInsnNode at = abs;
    for (int i = 0; i < 5 && at != null && !(at instanceof JumpInsnNode); i++) {
      at = next(at);
    }
    return at instanceof JumpInsnNode
        && at.getOpcode() != Opcodes.GOTO
        && Instructions.operand(at, 0) != null;
  }

  private void findUpdate(
      AbstractInsnNode comparison,
      @Nullable AbstractInsnNode read,
      @Nullable AbstractInsnNode value,
      Map<AbstractInsnNode, AbstractInsnNode> updates) {
    String name = read == null ? null : Instructions.propertyRead(read);
    Path current = name == null ? null : Instructions.pathOf(value);
    Path cache = current == null ? null : Instructions.pathOf(read);
    if (read == null || name == null || current == null || cache == null) {
      return;
    }
    for (AbstractInsnNode at = next(comparison); at != null; at = next(at)) {
      boolean assigns = name.equals(Instructions.propertyWritten(at));
      boolean copies =
          at instanceof MethodInsnNode call
              && call.name.equals("set")
              && !call.desc.startsWith("()");
      Path target = assigns || copies ? Instructions.pathOf(Instructions.receiver(at)) : null;
      if (target != null
          && cache.text().equals(assigns ? target.text() + '.' + name : target.text())
          && current.equals(Instructions.pathOf(Instructions.operand(at, 0)))) {
        updates.put(at, read);
        if (assigns || read == Instructions.receiver(comparison)) {
          comparisons.add(assigns ? read : comparison);
        } else {
          updatesOfArguments.add(at);
        }
      }
    }
  }

  /** Adds the computed values that the branch with the update writes to the same object. */
  private void addResultsAround(AbstractInsnNode update, AbstractInsnNode cacheRead) {
    Path object = Instructions.pathOf(Instructions.receiver(cacheRead));
    AbstractInsnNode start = update;
    while (start != null && !(start instanceof JumpInsnNode)) {
      start = start.getPrevious();
    }
    if (object == null
        || !(start instanceof JumpInsnNode jump)
        || jump.getOpcode() == Opcodes.GOTO) {
      return;
    }
    List<AbstractInsnNode> results = new ArrayList<>();
    boolean conditional = false;
    for (AbstractInsnNode at = jump; at != null; at = at.getNext()) {
      conditional |= at == update;
      if (at == jump.label && (conditional || !Instructions.returns(previous(at)))) {
        break;
      }
      if (at.getOpcode() == Opcodes.PUTFIELD
          && Instructions.opcodeOf(Instructions.operand(at, 0)) > Opcodes.LDC
          && object.equals(Instructions.pathOf(Instructions.receiver(at)))) {
        results.add(at);
      }
    }
    if (conditional) {
      cachedResults.addAll(results);
    }
  }
}
