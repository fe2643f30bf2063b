package dev.lifeguard.agent.discover;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.MethodNode;

/** Holds a method's control flow graph, and the values that each branch tests. */
final class BranchAnalysis {
  private final MethodNode method;
  private final Map<Integer, Set<Integer>> successors = new HashMap<>();
  private final Map<Integer, Set<ValueSource>> operands = new HashMap<>();

  BranchAnalysis(MethodNode method) {
    this.method = method;
  }

  void addEdge(int from, int to) {
    Set<Integer> next = successors.getOrDefault(from, new LinkedHashSet<>());
    next.add(to);
    successors.put(from, next);
  }

  void addOperands(int branch, Set<ValueSource> sources) {
    Set<ValueSource> all = operands(branch);
    all.addAll(sources);
    operands.put(branch, all);
  }

  Set<Integer> branches() {
    return operands.keySet();
  }

  Set<ValueSource> operands(int branch) {
    return operands.getOrDefault(branch, new LinkedHashSet<>());
  }

  int opcode(int at) {
    return method.instructions.get(at).getOpcode();
  }

  /**
   * For each successor of a branch that leads to none of the goals while another does: whether it
   * returns, rather than throws.
   *
   * @param oneIteration whether to ignore backward jumps, so that a loop's next iteration does not
   *     count
   */
  List<Boolean> pathsAvoiding(int branch, BitSet goals, boolean oneIteration) {
    List<Boolean> ways = new ArrayList<>();
    boolean leadsToGoal = false;
    for (int next : successors.getOrDefault(branch, Set.of())) {
      if (reachable(next, oneIteration).intersects(goals)) {
        leadsToGoal = true;
      } else {
        ways.add(returns(reachable(next, false)));
      }
    }
    return leadsToGoal ? ways : List.of();
  }

  boolean isInLoop(int at) {
    for (int next : successors.getOrDefault(at, Set.of())) {
      if (reachable(next, false).get(at)) {
        return true;
      }
    }
    return false;
  }

  private boolean returns(BitSet instructions) {
    for (int at = instructions.nextSetBit(0); at >= 0; at = instructions.nextSetBit(at + 1)) {
      if (opcode(at) >= Opcodes.IRETURN && opcode(at) <= Opcodes.RETURN) {
        return true;
      }
    }
    return false;
  }

  private BitSet reachable(int start, boolean forwardOnly) {
    BitSet seen = new BitSet();
    seen.set(start);
    List<Integer> queue = new ArrayList<>(List.of(start));
    for (int i = 0; i < queue.size(); i++) {
      int at = queue.get(i);
      for (int next : successors.getOrDefault(at, Set.of())) {
        if (!seen.get(next) && (!forwardOnly || next > at)) {
          seen.set(next);
          queue.add(next);
        }
      }
    }
    return seen;
  }
}
