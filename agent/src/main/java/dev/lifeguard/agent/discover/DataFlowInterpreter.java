package dev.lifeguard.agent.discover;

import dev.lifeguard.agent.discover.Effect.Action;
import dev.lifeguard.agent.discover.ValueSource.Root;
import dev.lifeguard.agent.discover.ValueSource.View;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.BasicInterpreter;
import org.objectweb.asm.tree.analysis.BasicValue;
import org.objectweb.asm.tree.analysis.Interpreter;

/** Follows values through one method's instructions, and writes its {@link MethodSummary}. */
final class DataFlowInterpreter extends Interpreter<ValueSources> implements Opcodes {
  private static final Set<ValueSource> OTHER = Set.of(ValueSource.OTHER);

  /** Only asked how wide each result is. */
  private static final BasicInterpreter WIDTHS = new BasicInterpreter();

  private final MethodSummaries summaries;
  private final MethodSummary summary;

  DataFlowInterpreter(MethodSummaries summaries, MethodSummary summary) {
    super(ASM9);
    this.summaries = summaries;
    this.summary = summary;
  }

  @Override
  public @Nullable ValueSources newValue(@Nullable Type type) {
    if (type == null) {
      return new ValueSources(1, Set.of());
    }
    return type.getSize() == 0 ? null : new ValueSources(type.getSize(), OTHER);
  }

  @Override
  public ValueSources newParameterValue(boolean instance, int local, Type type) {
    Type[] parameters = Type.getArgumentTypes(summary.method.node.desc);
    int position = 0;
    for (int slot = instance ? 1 : 0; slot < local; position++) {
      slot += parameters[position].getSize();
    }
    ValueSource source =
        instance && local == 0 ? ValueSource.THIS : ValueSource.of(Root.ARGUMENT, position);
    return new ValueSources(type.getSize(), Set.of(source));
  }

  @Override
  public @Nullable ValueSources newOperation(AbstractInsnNode instruction)
      throws AnalyzerException {
    ValueSource source =
        switch (instruction.getOpcode()) {
          case ACONST_NULL -> ValueSource.NULL;
          case GETSTATIC -> field(instruction);
          case NEW -> fresh(instruction, 'L' + ((TypeInsnNode) instruction).desc + ';');
          default -> ValueSource.CONSTANT;
        };
    return result(WIDTHS.newOperation(instruction), Set.of(source));
  }

  @Override
  public ValueSources copyOperation(AbstractInsnNode instruction, ValueSources value) {
    return value;
  }

  @Override
  public @Nullable ValueSources unaryOperation(AbstractInsnNode instruction, ValueSources value)
      throws AnalyzerException {
    Set<ValueSource> sources = value.all;
    switch (instruction.getOpcode()) {
      case GETFIELD -> sources = read((FieldInsnNode) instruction, value);
      case PUTSTATIC -> at(instruction).record(Action.SET, Set.of(field(instruction)), value.all);
      case NEWARRAY, ANEWARRAY -> sources = Set.of(fresh(instruction, "["));
      case ARRAYLENGTH -> sources = value.step(0, View.SIZE);
      case INSTANCEOF -> sources = value.step(0, View.TYPE);
      case MONITORENTER -> at(instruction).record(Action.LOCK, OTHER, OTHER);
      case IFEQ, IFNE, IFLT, IFGE, IFGT, IFLE, IFNULL, IFNONNULL, TABLESWITCH, LOOKUPSWITCH ->
          summary.flow.addOperands(index(instruction), value.all);
      default -> {}
    }
    return result(WIDTHS.unaryOperation(instruction, BasicValue.REFERENCE_VALUE), sources);
  }

  @Override
  public @Nullable ValueSources binaryOperation(
      AbstractInsnNode instruction, ValueSources left, ValueSources right)
      throws AnalyzerException {
    int opcode = instruction.getOpcode();
    Set<ValueSource> sources = left.or(right).all;
    if (opcode == AALOAD) {
      sources = isCursor(right) ? at(instruction).take(left) : left.step(1, View.ITSELF);
    } else if (opcode >= IALOAD && opcode <= SALOAD) {
      sources = OTHER;
    } else if (opcode == PUTFIELD) {
      at(instruction).record(Action.SET, Set.of(field(instruction)), right.all);
    } else if (opcode >= IF_ICMPEQ && opcode <= IF_ACMPNE) {
      summary.flow.addOperands(index(instruction), sources);
    }
    BasicValue any = BasicValue.REFERENCE_VALUE;
    return result(WIDTHS.binaryOperation(instruction, any, any), sources);
  }

  @Override
  public @Nullable ValueSources ternaryOperation(
      AbstractInsnNode instruction, ValueSources array, ValueSources index, ValueSources value) {
    if (instruction.getOpcode() == AASTORE) {
      // A slot that the caller picks belongs to a table, not to a pool.
      boolean indexFromCaller = index.has(Root.ARGUMENT);
      if (!value.all.equals(Set.of(ValueSource.NULL))) {
        at(instruction).record(Action.PUT, array.all, indexFromCaller ? OTHER : value.all);
      } else if (!indexFromCaller) {
        at(instruction).record(Action.REMOVE, array.all, OTHER);
      }
    }
    return null;
  }

  @Override
  public @Nullable ValueSources naryOperation(
      AbstractInsnNode instruction, List<? extends ValueSources> values) throws AnalyzerException {
    Set<ValueSource> sources = OTHER;
    if (instruction instanceof MethodInsnNode call) {
      sources = new CallAnalysis(summaries, at(call), call, List.copyOf(values)).follow();
    } else if (!(instruction instanceof InvokeDynamicInsnNode dynamic)) {
      sources = Set.of(fresh(instruction, "["));
    } else if (!dynamic.desc.endsWith("Ljava/lang/String;")) {
      for (ValueSources captured : values) {
        at(instruction).record(Action.PASS, OTHER, captured.all);
      }
    }
    return result(WIDTHS.naryOperation(instruction, List.of()), sources);
  }

  @Override
  public void returnOperation(
      AbstractInsnNode instruction, ValueSources value, ValueSources expected) {
    summary.returns.addAll(value.all);
  }

  @Override
  public ValueSources merge(ValueSources known, ValueSources other) {
    return known.or(other);
  }

  private static Set<ValueSource> read(FieldInsnNode field, ValueSources holder) {
    boolean size = CollectionMethodNames.measures(field.name) && isCollection(field.owner);
    return size && !holder.has(Root.THIS) ? holder.step(0, View.SIZE) : Set.of(field(field));
  }

  /** Whether a class with a public size is a collection, going by libGDX's and Arc's names. */
  private static boolean isCollection(String type) {
    for (String end : List.of("Array", "Queue", "Seq", "Set", "List", "Bag", "Stack")) {
      if (type.endsWith(end)) {
        return true;
      }
    }
    return false;
  }

  /** Whether an index comes from a field that this method moves, as in {@code free[--count]}. */
  private boolean isCursor(ValueSources index) {
    for (AbstractInsnNode instruction : summary.method.node.instructions) {
      boolean writes = instruction.getOpcode() == PUTFIELD || instruction.getOpcode() == PUTSTATIC;
      if (writes && index.all.contains(field(instruction))) {
        return true;
      }
    }
    return false;
  }

  private static ValueSource field(AbstractInsnNode instruction) {
    FieldInsnNode field = (FieldInsnNode) instruction;
    return ValueSource.field(field.owner, field.name, field.desc, field.getOpcode() <= PUTSTATIC);
  }

  private ValueSource fresh(AbstractInsnNode instruction, String type) {
    return ValueSource.fresh(index(instruction), "", type);
  }

  private TracedInstruction at(AbstractInsnNode instruction) {
    return new TracedInstruction(summary, index(instruction));
  }

  private int index(AbstractInsnNode instruction) {
    return summary.method.node.instructions.indexOf(instruction);
  }

  private static @Nullable ValueSources result(
      @Nullable BasicValue width, Set<ValueSource> sources) {
    return width == null ? null : new ValueSources(width.getSize(), sources);
  }
}
