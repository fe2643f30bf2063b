package dev.lifeguard.agent.weave.strict;

import static dev.lifeguard.agent.weave.strict.Instructions.next;
import static dev.lifeguard.agent.weave.strict.Instructions.previous;

import dev.lifeguard.agent.weave.ClassFiles;
import dev.lifeguard.agent.weave.strict.Instructions.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Finds the lazy initialisation in one method: {@code if (shape == null) { ... }}, where the block
 * or a helper that it calls creates {@code shape}. What such code writes is meant for every later
 * user of the object, so it is not stale.
 */
final class LazyInitAnalysis {
  private static final int MAX_HELPER_DEPTH = 2;

  /** A boolean guards a lazy initialisation only under such a name; {@code exploded} does not. */
  private static final Pattern FLAG =
      Pattern.compile("(?i)init|creat|built|loaded|prepar|setup|ready|configur");

  /** Classes whose lookups give every user the same object. */
  private static final Pattern ASSET_STORE = Pattern.compile("Asset|Atlas|Skin|Resource");

  /** For each field write and call that is part of an initialisation, the field that guards it. */
  final Map<AbstractInsnNode, String> guards = new HashMap<>();

  /** The same for the helper methods that an initialisation calls. */
  final Map<MethodLookup.Declaration, String> helpers = new HashMap<>();

  private final MethodLookup methods;
  private final AllocationAnalysis allocations;

  LazyInitAnalysis(MethodNode method, MethodLookup methods) {
    this.methods = methods;
    allocations = new AllocationAnalysis(methods);
    for (AbstractInsnNode instruction : method.instructions) {
      if (instruction instanceof JumpInsnNode jump) {
        analyse(jump);
      } else if (instruction.getOpcode() == Opcodes.PUTFIELD) {
        analyseDefaulting((FieldInsnNode) instruction);
      }
    }
  }

  /** {@code shape = Objects.requireNonNullElseGet(shape, Shape::new)} has its test in the JDK. */
  private void analyseDefaulting(FieldInsnNode write) {
    if (Instructions.operand(write, 0) instanceof MethodInsnNode call
        && call.owner.equals("java/util/Objects")
        && (call.name.equals("requireNonNullElseGet")
            || (call.name.equals("requireNonNullElse")
                && Instructions.opcodeOf(Instructions.operand(call, 0)) == Opcodes.NEW))
        && Instructions.operand(call, 1) instanceof FieldInsnNode read
        && read.name.equals(write.name)) {
      guards.put(write, write.name);
    }
  }

  private void analyse(JumpInsnNode test) {
    int opcode = test.getOpcode();
    boolean flag = opcode == Opcodes.IFEQ || opcode == Opcodes.IFNE;
    if (!flag && opcode != Opcodes.IFNULL && opcode != Opcodes.IFNONNULL) {
      return;
    }
    AbstractInsnNode read = Instructions.operand(test, 0);
    String guard = read == null ? null : Instructions.propertyRead(read);
    if (read == null || guard == null || (flag && !FLAG.matcher(guard).find())) {
      return;
    }
    AbstractInsnNode assignment = flag ? null : conditionalAssignment(test, guard);
    if (assignment != null) {
      guards.put(assignment, guard);
      return;
    }
    Path object = Instructions.pathOf(Instructions.receiver(read));
    List<AbstractInsnNode> block =
        opcode == Opcodes.IFNONNULL || opcode == Opcodes.IFNE
            ? between(test, test.label)
            : jumpTarget(test);
    List<MethodLookup.Declaration> called = new ArrayList<>();
    if (object != null && creates(block, object, flag ? null : guard, called, MAX_HELPER_DEPTH)) {
      for (AbstractInsnNode instruction : block) {
        if (isAccessTo(object, instruction)) {
          guards.put(instruction, guard);
        }
      }
      for (MethodLookup.Declaration helper : called) {
        helpers.put(helper, guard);
      }
    }
  }

  /**
   * The write in {@code shape = shape == null ? new Shape() : shape}, or in Kotlin's form with
   * {@code ?:}.
   */
  private static @Nullable AbstractInsnNode conditionalAssignment(JumpInsnNode test, String field) {
    boolean allocates = false;
    for (AbstractInsnNode at = next(test); at != null; at = next(at)) {
      String written = Instructions.propertyWritten(at);
      if (written != null) {
        // The value of a conditional expression has no single source.
        boolean branchesMeet = Instructions.operand(at, 0) == null;
        return allocates && branchesMeet && written.equals(field) ? at : null;
      }
      allocates |= at.getOpcode() == Opcodes.NEW;
    }
    return null;
  }

  /** The code that runs only if the jump is taken, or also by the other half of an {@code ||}. */
  private static List<AbstractInsnNode> jumpTarget(JumpInsnNode test) {
    AbstractInsnNode before = previous(test.label);
    if (between(test, test.label).isEmpty()) {
      return List.of();
    }
    if (before instanceof JumpInsnNode skip) {
      return between(test.label, skip.label);
    }
    return Instructions.returns(before) ? between(test.label, null) : List.of();
  }

  /** With no end, the rest of the method. Empty if the end comes first, as that of a loop. */
  private static List<AbstractInsnNode> between(
      AbstractInsnNode start, @Nullable AbstractInsnNode end) {
    List<AbstractInsnNode> block = new ArrayList<>();
    AbstractInsnNode at = start.getNext();
    for (; at != null && at != end; at = at.getNext()) {
      block.add(at);
    }
    return at == end ? block : List.of();
  }

  /**
   * Whether the code, or a helper that it calls, stores something new in the object's {@code
   * field}, or in any field if that is null. Adds the helpers to {@code called}.
   */
  private boolean creates(
      Iterable<AbstractInsnNode> code,
      Path object,
      @Nullable String field,
      List<MethodLookup.Declaration> called,
      int depth) {
    boolean creates = false;
    for (AbstractInsnNode instruction : code) {
      String written = Instructions.propertyWritten(instruction);
      if (written != null) {
        creates |=
            (field == null || field.equals(written))
                && isAccessTo(object, instruction)
                && (isCreated(instruction) || isInherited(instruction, written));
      } else if (depth > 0 && instruction instanceof MethodInsnNode call) {
        Path parameter = parameterFor(object, call);
        MethodLookup.Declaration helper = parameter == null ? null : methods.find(call);
        if (parameter != null && helper != null) {
          List<MethodLookup.Declaration> nested = new ArrayList<>(List.of(helper));
          // A helper that only fills in fields may also be called for each new user.
          if (creates(helper.method().instructions, parameter, field, nested, depth - 1)) {
            creates = true;
            called.addAll(nested);
          } else if (creates(helper.method().instructions, parameter, null, nested, depth - 1)) {
            called.addAll(nested);
          }
        }
      }
    }
    return creates;
  }

  /** Tells {@code voice = audio.createVoice()} from {@code target = findNearest()}. */
  private boolean isCreated(AbstractInsnNode write) {
    AbstractInsnNode value = Instructions.operand(write, 0);
    if (value instanceof MethodInsnNode call
        && (MethodNames.creates(call.name)
            || ASSET_STORE.matcher(call.owner).find()
            || (call.getOpcode() == Opcodes.INVOKESTATIC && ClassFiles.isJdk(call.owner))
            || (!call.desc.startsWith("()")
                && previous(call) instanceof LdcInsnNode name
                && name.cst instanceof String))) {
      return call.desc.endsWith(";");
    }
    int opcode = Instructions.opcodeOf(value);
    return opcode == Opcodes.NEWARRAY
        || opcode == Opcodes.ANEWARRAY
        || allocations.storesNew(write);
  }

  /** {@code camera = parent.camera()}: it caches what a parent has under the same name. */
  private static boolean isInherited(AbstractInsnNode write, String field) {
    return Instructions.operand(write, 0) instanceof MethodInsnNode call
        && call.desc.startsWith("()")
        && Instructions.receiver(call) instanceof FieldInsnNode parent
        && parent.name.toLowerCase(Locale.ROOT).contains("parent")
        && (call.name.equals(field) || field.equals(Instructions.propertyRead(call)));
  }

  /** The variable that holds the object in the called method, or null if it is not passed. */
  private static @Nullable Path parameterFor(Path object, MethodInsnNode call) {
    Type[] arguments = Type.getArgumentTypes(call.desc);
    int variable = call.getOpcode() == Opcodes.INVOKESTATIC ? 0 : 1;
    if (isAccessTo(object, call)) {
      return new Path(0, 0, "0");
    }
    for (int i = 0; i < arguments.length; variable += arguments[i++].getSize()) {
      AbstractInsnNode argument = Instructions.operand(call, arguments.length - 1 - i);
      if (object.equals(Instructions.pathOf(argument))) {
        return new Path(variable, 0, Integer.toString(variable));
      }
    }
    return null;
  }

  private static boolean isAccessTo(Path object, AbstractInsnNode instruction) {
    return (instruction.getOpcode() == Opcodes.PUTFIELD || instruction instanceof MethodInsnNode)
        && object.equals(Instructions.pathOf(Instructions.receiver(instruction)));
  }
}
