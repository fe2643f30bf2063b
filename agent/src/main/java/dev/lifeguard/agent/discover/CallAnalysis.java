package dev.lifeguard.agent.discover;

import dev.lifeguard.agent.discover.Effect.Action;
import dev.lifeguard.agent.discover.ValueSource.Root;
import dev.lifeguard.agent.discover.ValueSource.View;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.MethodInsnNode;

/** Works out what a call returns and does: from the callee's code in the nest, else its name. */
final class CallAnalysis {
  private static final Set<ValueSource> OTHER = Set.of(ValueSource.OTHER);

  private final MethodSummaries summaries;
  private final TracedInstruction step;
  private final MethodInsnNode call;
  private final boolean isStatic;

  /** The receiver, if there is one, and then the arguments. */
  private final List<ValueSources> values;

  CallAnalysis(
      MethodSummaries summaries,
      TracedInstruction step,
      MethodInsnNode call,
      List<ValueSources> values) {
    this.summaries = summaries;
    this.step = step;
    this.call = call;
    this.values = values;
    isStatic = call.getOpcode() == Opcodes.INVOKESTATIC;
  }

  Set<ValueSource> follow() {
    NestMethod callee = summaries.nest.method(call);
    if (callee != null && summaries.operations.contains(callee)) {
      step.record(Action.DELEGATE, OTHER, OTHER, callee);
      for (ValueSources value : values.subList(isStatic ? 0 : 1, values.size())) {
        step.record(Action.DELEGATE, OTHER, value.all, callee);
      }
      return Set.of(ValueSource.ACQUIRED);
    }
    boolean own = callee != null && (isStatic || callee.owner == step.summary.method.owner);
    Set<ValueSource> result =
        own || values.isEmpty() ? null : new CollectionCall(step, call, values).follow();
    if (result != null) {
      return result;
    }
    if (callee == null) {
      return unknown();
    }
    if (callee.is(Opcodes.ACC_ABSTRACT | Opcodes.ACC_NATIVE)) {
      return own && !isStatic && values.get(0).has(Root.THIS)
          ? Set.of(ValueSource.fresh(step.at, callee.asOperationName(), ""))
          : unknown();
    }
    return inline(summaries.ofCallee(callee));
  }

  private Set<ValueSource> inline(MethodSummary callee) {
    for (Effect effect : callee.effects) {
      NestMethod via = effect.action == Action.DELEGATE ? null : callee.method;
      step.record(effect.action, actual(effect.target), actual(effect.value), via);
    }
    if (!callee.complete) {
      passAll();
    }
    boolean factory = true;
    for (ValueSource source : callee.returns) {
      factory &= source.is(Root.FRESH) || source.is(Root.NULL);
    }
    Set<ValueSource> result = new LinkedHashSet<>();
    for (ValueSource source : callee.returns) {
      result.addAll(actual(source));
    }
    // A factory that subclasses fill in may only throw, or return null.
    boolean stub = factory && !callee.method.isHelper() && !hasFresh(result);
    return stub && CollectionMethodNames.makes("", call.name)
        ? Set.of(ValueSource.fresh(step.at, "", ""))
        : result;
  }

  private static boolean hasFresh(Set<ValueSource> sources) {
    return new ValueSources(1, sources).has(Root.FRESH);
  }

  /** Translates a source in the callee into the caller's sources. */
  private Set<ValueSource> actual(ValueSource formal) {
    return switch (formal.root) {
      case THIS -> values.get(0).step(formal.depth, formal.view);
      case ARGUMENT ->
          values.get(formal.index + (isStatic ? 0 : 1)).step(formal.depth, formal.view);
      case FRESH ->
          Set.of(
              ValueSource.fresh(~(formal.index * 8191 + step.at), formal.name, formal.type)
                  .step(formal.depth, formal.view));
      default -> Set.of(formal);
    };
  }

  private Set<ValueSource> unknown() {
    Set<ValueSource> known = values.isEmpty() ? null : wellKnown(values.get(0));
    if (known != null) {
      return known;
    }
    boolean harmless = call.owner.startsWith("java/") || call.owner.startsWith("kotlin/");
    if (!harmless) {
      passAll();
    }
    if (CollectionMethodNames.makes(call.owner, call.name)) {
      return Set.of(ValueSource.fresh(step.at, "", ""));
    }
    if (isStatic) {
      return OTHER;
    }
    Set<ValueSource> property = property();
    if (property != null) {
      return property;
    }
    // A chained call, as in free.pop().set(x, y), returns its receiver.
    Type returned = Type.getReturnType(call.desc);
    return returned.getSort() == Type.OBJECT && returned.getInternalName().equals(call.owner)
        ? values.get(0).all
        : OTHER;
  }

  /** Methods of the JDK and of Kotlin that pools are written with. */
  private @Nullable Set<ValueSource> wellKnown(ValueSources first) {
    if (call.owner.startsWith("java/util/concurrent/atomic/Atomic")
        && !call.owner.contains("Ref")) {
      if (!call.name.equals("get")) {
        step.record(Action.SET, first.all, OTHER);
      }
      return first.all;
    }
    if (call.name.equals("lock") || call.name.startsWith("synchronized")) {
      step.record(Action.LOCK, OTHER, OTHER);
      return first.all;
    }
    if (call.name.equals("getClass") || call.name.equals("capacity")) {
      return first.step(0, View.TYPE);
    }
    if (!call.owner.startsWith("java/")) {
      return null;
    }
    ValueSources last = values.get(values.size() - 1);
    ValueSources fresh = new ValueSources(1, Set.of(ValueSource.fresh(step.at, "", "")));
    return switch (call.name) {
      case "requireNonNull", "ofNullable", "asList" -> first.all;
      case "cast" -> last.all;
      case "charAt", "read", "readLine", "nextToken" -> {
        step.record(Action.SCAN, OTHER, OTHER);
        yield OTHER;
      }
      case "orElse", "requireNonNullElse" -> first.or(last).all;
      case "orElseGet", "requireNonNullElseGet" -> first.or(fresh).all;
      case "arraycopy" -> {
        step.record(Action.PUT_ALL, values.get(2).all, first.step(1, View.ITSELF));
        yield OTHER;
      }
      default -> null;
    };
  }

  /** Reads {@code isAlive()} and {@code setAlive(false)} as a field, whatever lies behind them. */
  private @Nullable Set<ValueSource> property() {
    boolean sets = call.name.startsWith("set") && call.desc.equals("(Z)V");
    boolean gets =
        call.desc.equals("()Z") && (call.name.startsWith("is") || call.name.startsWith("get"));
    if (!sets && !gets) {
      return null;
    }
    String name = call.name.substring(call.name.startsWith("is") ? 2 : 3);
    Set<ValueSource> field = Set.of(ValueSource.field(call.owner, name + "()", "Z", false));
    if (sets) {
      step.record(Action.SET, field, values.get(1).all);
    }
    return field;
  }

  private void passAll() {
    for (ValueSources value : values.subList(isStatic ? 0 : 1, values.size())) {
      step.record(Action.PASS, OTHER, value.all);
    }
  }
}
