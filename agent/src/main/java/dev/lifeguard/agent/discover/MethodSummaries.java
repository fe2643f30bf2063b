package dev.lifeguard.agent.discover;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.analysis.Analyzer;
import org.objectweb.asm.tree.analysis.AnalyzerException;

/** Computes the {@link MethodSummary} of each method of a nest on first need, and caches it. */
final class MethodSummaries {
  // In instructions.
  private static final int LONGEST_CODE = 3000;
  private static final int LONGEST_ACCESSOR = 12;

  private static final int MOST_SLOTS = 200;
  private static final int MOST_EFFECTS = 2000;
  private static final int DEEPEST_CALL = 12;

  final Nest nest;

  /** Acquire and release methods. A call of one is recorded, and not followed. */
  final Set<NestMethod> operations;

  private final Map<NestMethod, MethodSummary> done = new HashMap<>();
  private final Set<NestMethod> begun = new HashSet<>();
  private final int longestCallee;

  MethodSummaries(Nest nest, Set<NestMethod> operations) {
    this(nest, operations, LONGEST_CODE);
  }

  private MethodSummaries(Nest nest, Set<NestMethod> operations, int longestCallee) {
    this.nest = nest;
    this.operations = operations;
    this.longestCallee = longestCallee;
  }

  /** Follows calls only into accessors: enough to see what a method takes by itself. */
  static MethodSummaries shallow(Nest nest) {
    return new MethodSummaries(nest, Set.of(), LONGEST_ACCESSOR);
  }

  MethodSummary ofCallee(NestMethod callee) {
    return callee.node.instructions.size() > longestCallee
        ? giveUp(new MethodSummary(callee))
        : of(callee);
  }

  MethodSummary of(NestMethod method) {
    MethodSummary summary = done.get(method);
    if (summary != null) {
      return summary;
    }
    summary = new MethodSummary(method);
    if (begun.size() >= DEEPEST_CALL || !begun.add(method)) {
      return giveUp(summary);
    }
    trace(summary);
    begun.remove(method);
    done.put(method, summary);
    return summary;
  }

  private void trace(MethodSummary summary) {
    NestMethod method = summary.method;
    if (method.node.instructions.size() > LONGEST_CODE
        || method.node.maxLocals + method.node.maxStack > MOST_SLOTS) {
      giveUp(summary);
      return;
    }
    try {
      new Analyzer<ValueSources>(new DataFlowInterpreter(this, summary)) {
        @Override
        protected void newControlFlowEdge(int from, int to) {
          summary.flow.addEdge(from, to);
        }
      }.analyze(method.owner.name, method.node);
    } catch (AnalyzerException e) {
      giveUp(summary);
    }
    if (summary.effects.size() > MOST_EFFECTS) {
      giveUp(summary);
    }
    if (method.is(Opcodes.ACC_SYNCHRONIZED)) {
      summary.effects.add(
          new Effect(Effect.Action.LOCK, ValueSource.OTHER, ValueSource.OTHER, 0, null));
    }
    if (method.returnType().equals("Z")) {
      // A test such as isFull() returns constants, chosen by what it looked at.
      for (int branch : summary.flow.branches()) {
        summary.returns.addAll(summary.flow.operands(branch));
      }
    }
    summary.normalise();
  }

  private static MethodSummary giveUp(MethodSummary summary) {
    summary.complete = false;
    summary.effects.clear();
    summary.returns.clear();
    summary.returns.add(ValueSource.OTHER);
    return summary;
  }
}
