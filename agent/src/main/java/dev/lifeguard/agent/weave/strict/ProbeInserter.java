package dev.lifeguard.agent.weave.strict;

import static dev.lifeguard.agent.weave.Bytecode.call;
import static dev.lifeguard.agent.weave.Bytecode.push;

import dev.lifeguard.agent.ledger.strict.Probes;
import dev.lifeguard.agent.weave.Bytecode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.CodeSizeEvaluator;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * Generates the calls to {@link Probes} for one method, within the JVM's limits on code size. The
 * probed instruction itself stays, so a null receiver fails just as it did.
 */
final class ProbeInserter {
  /** The operand index of the object whose field is accessed or whose method is called. */
  static final int RECEIVER = -1;

  /** The operand index of a call's return value. */
  static final int RESULT = -2;

  /** The hooks whose names start so are followed by {@link Probes#leave} when the call returns. */
  private static final String ENTER = "enter";

  /** HotSpot never compiles a longer method. */
  private static final int MAX_COMPILED = 8_000;

  /** The JVM's limit, less room for the code that marks a pool's methods. */
  private static final int MAX_CODE = 64_000;

  /** The JVM's stack instructions can copy a value from under this many slots. */
  private static final int MAX_SLOTS_ABOVE = 2;

  /** When a method would grow too large, probes are left out in this order. */
  enum Priority {
    LAST_USE,
    CALL,
    FIELD
  }

  private record Probe(int operand, String hook, int id, Priority priority) {}

  private record Insertion(AbstractInsnNode at, InsnList before, InsnList after) {}

  private final MethodNode method;
  private final Map<AbstractInsnNode, List<Probe>> probes = new LinkedHashMap<>();
  private final InsnList start = new InsnList();
  private int maxLocals;

  ProbeInserter(MethodNode method) {
    this.method = method;
    maxLocals = method.maxLocals;
  }

  /** Plans a call of {@code Probes.hook(operand, id)} at a field access or a call. */
  void add(AbstractInsnNode at, int operand, String hook, int id, Priority priority) {
    probes
        .computeIfAbsent(at, unused -> new ArrayList<>(1))
        .add(new Probe(operand, hook, id, priority));
  }

  /** Plans a call of {@code Probes.hook(this, id)} as the method begins. */
  void addAtStart(String hook, int id) {
    start.add(new VarInsnNode(Opcodes.ALOAD, 0));
    start.add(callOf(hook, id));
  }

  /** Returns false, and changes nothing, if not even the probes of field accesses fit. */
  boolean insert() {
    for (Priority lowest : Priority.values()) {
      List<Insertion> insertions = new ArrayList<>();
      for (Map.Entry<AbstractInsnNode, List<Probe>> planned : probes.entrySet()) {
        planned.getValue().removeIf(probe -> probe.priority().compareTo(lowest) < 0);
        insertions.add(generate(planned.getKey(), planned.getValue()));
      }
      if (fits(insertions)) {
        for (Insertion insertion : insertions) {
          method.instructions.insertBefore(insertion.at(), insertion.before());
          method.instructions.insert(insertion.at(), insertion.after());
        }
        method.maxLocals = maxLocals;
        method.maxStack += insertions.isEmpty() && start.size() == 0 ? 0 : 3;
        method.instructions.insert(start);
        return true;
      }
    }
    return false;
  }

  /** Arguments that cover a probed operand are moved to local variables, and loaded back. */
  private Insertion generate(AbstractInsnNode at, List<Probe> planned) {
    Insertion code = new Insertion(at, new InsnList(), new InsnList());
    Type[] arguments = argumentsOf(at);
    int deepest = arguments.length;
    for (Probe probe : planned) {
      if (probe.operand() == RESULT) {
        code.after().add(copyFromUnder(0));
        code.after().add(callOf(probe.hook(), probe.id()));
      } else {
        deepest = Math.min(deepest, probe.operand());
      }
    }
    InsnList reload = new InsnList();
    int variable = method.maxLocals;
    int slotsAbove = 0;
    for (int operand = arguments.length - 1; operand >= deepest; operand--) {
      for (Probe probe : planned) {
        if (probe.operand() == operand) {
          emit(probe, slotsAbove, code);
        }
      }
      if (operand > deepest && slots(arguments, deepest + 1, operand) > MAX_SLOTS_ABOVE) {
        code.before().add(new VarInsnNode(arguments[operand].getOpcode(Opcodes.ISTORE), variable));
        reload.insert(loadAndClear(arguments[operand], variable));
        variable += arguments[operand].getSize();
      } else if (operand > deepest) {
        slotsAbove += arguments[operand].getSize();
      }
    }
    maxLocals = Math.max(maxLocals, variable);
    code.before().add(reload);
    return code;
  }

  private static void emit(Probe probe, int slotsAbove, Insertion code) {
    code.before().add(copyFromUnder(slotsAbove));
    if (probe.hook().startsWith(ENTER) && code.at() instanceof MethodInsnNode call) {
      // A second copy waits under the call's operands, and then under its result.
      code.before().add(new InsnNode(Opcodes.DUP + slotsAbove));
      code.after().add(moveFromUnder(Type.getReturnType(call.desc).getSize()));
      code.after().add(callOf("leave", probe.id()));
    }
    code.before().add(callOf(probe.hook(), probe.id()));
  }

  /** The interpreter keeps an object alive for as long as a local variable refers to it. */
  private static InsnList loadAndClear(Type type, int variable) {
    InsnList code = Bytecode.of(new VarInsnNode(type.getOpcode(Opcodes.ILOAD), variable));
    if (type.getSort() == Type.OBJECT || type.getSort() == Type.ARRAY) {
      code.add(new InsnNode(Opcodes.ACONST_NULL));
      code.add(new VarInsnNode(Opcodes.ASTORE, variable));
    }
    return code;
  }

  private static Type[] argumentsOf(AbstractInsnNode instruction) {
    if (instruction instanceof MethodInsnNode call) {
      return Type.getArgumentTypes(call.desc);
    }
    return instruction.getOpcode() == Opcodes.PUTFIELD
        ? new Type[] {Type.getType(((FieldInsnNode) instruction).desc)}
        : new Type[0];
  }

  private static int slots(Type[] arguments, int first, int last) {
    int slots = 0;
    for (int i = first; i <= last; i++) {
      slots += arguments[i].getSize();
    }
    return slots;
  }

  /** Copies to the top of the stack the reference that lies under this many slots. */
  private static InsnList copyFromUnder(int slots) {
    if (slots == 1) {
      return Bytecode.of(new InsnNode(Opcodes.DUP2), new InsnNode(Opcodes.POP));
    }
    InsnList code = moveFromUnder(slots);
    code.add(new InsnNode(Opcodes.DUP + slots));
    return code;
  }

  /** Moves to the top of the stack the reference that lies under this many slots. */
  private static InsnList moveFromUnder(int slots) {
    return switch (slots) {
      case 0 -> new InsnList();
      case 1 -> Bytecode.of(new InsnNode(Opcodes.SWAP));
      default -> Bytecode.of(new InsnNode(Opcodes.DUP2_X1), new InsnNode(Opcodes.POP2));
    };
  }

  private static InsnList callOf(String hook, int id) {
    return Bytecode.of(push(id), call(Probes.class, hook, "(Ljava/lang/Object;I)V"));
  }

  private boolean fits(List<Insertion> insertions) {
    int added = 0;
    for (Insertion insertion : insertions) {
      added += insertion.before().size() + insertion.after().size();
    }
    // Few instructions take more than four bytes, so most methods need not be measured.
    if (added == 0 || 8 * (method.instructions.size() + added) < MAX_COMPILED) {
      return true;
    }
    CodeSizeEvaluator size = new CodeSizeEvaluator(null);
    method.instructions.accept(size);
    int limit = size.getMinSize() > MAX_COMPILED ? MAX_CODE : MAX_COMPILED;
    for (Insertion insertion : insertions) {
      insertion.before().accept(size);
      insertion.after().accept(size);
    }
    return (limit == MAX_CODE ? size.getMaxSize() : size.getMinSize() + MAX_COMPILED / 20) <= limit;
  }
}
