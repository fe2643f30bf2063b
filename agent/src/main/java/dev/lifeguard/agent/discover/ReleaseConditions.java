package dev.lifeguard.agent.discover;

import dev.lifeguard.agent.discover.Effect.Action;
import dev.lifeguard.agent.discover.ValueSource.Root;
import dev.lifeguard.agent.discover.ValueSource.View;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/**
 * Classifies the conditions under which a method does not store an object. They tell a release,
 * which drops it only when the pool is full or has it already, from {@code if (b.isOffscreen())
 * free.add(b)}.
 */
final class ReleaseConditions {
  enum Reason {
    /** Null, another class, a closed pool, or the end of a loop. */
    HARMLESS,
    /** Some other collection has a certain size, which is not just being empty. */
    BOUND,
    /** How many objects are idle. */
    LEVEL,
    REPEAT,
    /** It throws on a repeat. */
    REFUSAL,
    UNKNOWN
  }

  private final MethodSummaries summaries;
  private final Set<ValueSource> stores;
  private final MethodSummary outer;
  private final Set<Reason> reasons = EnumSet.noneOf(Reason.class);
  private final Set<NestMethod> visited = new HashSet<>();

  /** The field with which it compares the store's size. */
  @Nullable ValueSource max;

  /** Looks at the branches that can skip {@code goals}, which are effects of the method. */
  ReleaseConditions(
      MethodSummaries summaries,
      MethodSummary method,
      List<Effect> goals,
      Set<ValueSource> stores) {
    this.summaries = summaries;
    this.stores = stores;
    outer = method;
    collect(method, goals);
  }

  boolean has(Reason reason) {
    return reasons.contains(reason);
  }

  private void collect(MethodSummary method, List<Effect> goals) {
    BitSet places = new BitSet();
    boolean oneIteration = false;
    for (Effect goal : goals) {
      places.set(goal.at);
      oneIteration |= goal.value.isElement() || goal.value.view == View.TAKEN;
      if (goal.via != null && visited.add(goal.via)) {
        MethodSummary callee = summaries.of(goal.via);
        collect(callee, matching(callee, goal));
      }
    }
    for (int branch : method.flow.branches()) {
      for (boolean returns : method.flow.pathsAvoiding(branch, places, oneIteration)) {
        Reason reason =
            reason(method.flow.opcode(branch), method.flow.operands(branch), oneIteration);
        if (returns || reason == Reason.REPEAT) {
          reasons.add(returns ? reason : Reason.REFUSAL);
        }
      }
    }
  }

  private List<Effect> matching(MethodSummary callee, Effect goal) {
    List<Effect> found = new ArrayList<>();
    for (Effect effect : callee.all(goal.action)) {
      if (stores.contains(effect.target) || effect.target.root == Root.ARGUMENT) {
        found.add(effect);
      }
    }
    return found;
  }

  private Reason reason(int opcode, Set<ValueSource> operands, boolean oneIteration) {
    boolean nullTest = opcode == Opcodes.IFNULL || opcode == Opcodes.IFNONNULL;
    boolean identityTest = opcode == Opcodes.IF_ACMPEQ || opcode == Opcodes.IF_ACMPNE;
    for (ValueSource operand : operands) {
      // The result of a helper such as isInPool(object) carries the values that it compared.
      identityTest |=
          (opcode == Opcodes.IFEQ || opcode == Opcodes.IFNE) && operand.is(Root.ARGUMENT);
    }
    for (ValueSource operand : operands) {
      if (isKnownMember(operand)
          || (identityTest && operand.isElement() && stores.contains(operand.container()))
          || (operand.type.equals("Z") && outer.does(Action.SET, operand))) {
        return Reason.REPEAT;
      }
    }
    for (ValueSource operand : operands) {
      if (((operand.view == View.SIZE || (nullTest && operand.view == View.TAKEN))
              && stores.contains(operand.container()))
          || (operand.is(Root.FIELD)
              && isFieldOfPool(operand)
              && outer.does(Action.SET, operand))) {
        noteMax(operands);
        return Reason.LEVEL;
      }
    }
    for (ValueSource operand : operands) {
      // An object's own size may say that its work is done, unless it is an array or a batch.
      boolean batch =
          operand.root == Root.ARGUMENT && (oneIteration || outer.method.node.desc.contains("["));
      if (operand.view == View.SIZE && (batch || isFieldOfPool(operand))) {
        return opcode <= Opcodes.IFLE ? Reason.HARMLESS : Reason.BOUND;
      }
      if (operand.view == View.TYPE
          || (nullTest && (operand.root == Root.ARGUMENT || isInStore(operand)))
          || (isFieldOfPool(operand) && PoolNames.isOnlyAPool(operand.owner))) {
        return Reason.HARMLESS;
      }
    }
    return Reason.UNKNOWN;
  }

  /** Asks the idle objects, or those in use; and not, say, whether the screen contains a point. */
  private boolean isKnownMember(ValueSource test) {
    return test.view == View.MEMBERSHIP
        && (stores.contains(test.container()) || outer.does(Action.REMOVE, test.container()));
  }

  private void noteMax(Set<ValueSource> operands) {
    for (ValueSource operand : operands) {
      if (operands.size() == 2 && operand.is(Root.FIELD) && operand.type.equals("I")) {
        max = isFieldOfPool(operand) && !outer.does(Action.SET, operand) ? operand : max;
      }
    }
  }

  private boolean isInStore(ValueSource source) {
    for (ValueSource store : stores) {
      if (source.isInFieldOf(store)) {
        return true;
      }
    }
    return false;
  }

  /** Whether it is a field of the pool, and not of the pooled object. */
  private boolean isFieldOfPool(ValueSource source) {
    for (ValueSource store : stores) {
      if (source.root == Root.FIELD
          && source.owner.equals(store.owner)
          && (source.isStatic() || !store.isStatic())) {
        return true;
      }
    }
    return false;
  }
}
