package dev.lifeguard.agent.weave.strict;

import dev.lifeguard.agent.ledger.strict.FieldReader;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/** Reads from bytecode what a field or an access is for, as far as the strict level must know. */
final class FieldUseAnalysis {
  private static final List<String> ADDS = List.of("add", "put", "offer", "push", "insert");
  private static final List<String> CLEARS = List.of("clear", "reset", "remove", "truncate");
  private static final List<String> NO_SETTERS = List.of("setup", "setUp", "settle");

  /** A test that guards an allocation is at most this many instructions before it. */
  private static final int GUARD_REACH = 64;

  private static final Pattern ACCESSOR_NAME = Pattern.compile("(get|set|is)\\p{Lu}");
  private static final int MAX_ACCESSOR_LENGTH = 12;

  private FieldUseAnalysis() {}

  /**
   * The instance fields. Two of one name, as obfuscators make, cannot be told apart by the JVM's
   * lookup.
   */
  static List<FieldReader.Declared> declaredFields(ClassNode type) {
    Set<String> made = new HashSet<>();
    Set<String> given = new HashSet<>();
    for (MethodNode method : type.methods) {
      for (AbstractInsnNode instruction : method.instructions) {
        if (instruction.getOpcode() == Opcodes.PUTFIELD
            && instruction instanceof FieldInsnNode write
            && write.owner.equals(type.name)) {
          (storesNew(write) ? made : given).add(write.name);
        }
      }
    }
    made.removeAll(given);
    Set<String> names = new HashSet<>();
    Set<String> doubled = new HashSet<>();
    for (FieldNode field : type.fields) {
      if (!names.add(field.name)) {
        doubled.add(field.name);
      }
    }
    List<FieldReader.Declared> fields = new ArrayList<>();
    for (FieldNode field : type.fields) {
      if ((field.access & (Opcodes.ACC_STATIC | Opcodes.ACC_SYNTHETIC)) == 0
          && !doubled.contains(field.name)) {
        boolean isPublic = (field.access & Opcodes.ACC_PUBLIC) != 0;
        fields.add(
            new FieldReader.Declared(
                field.name, field.desc.charAt(0), isPublic, made.contains(field.name)));
      }
    }
    return fields;
  }

  /** Whether it stores a new object: {@code new V()}, {@code new V().set(v)} or {@code v.cpy()}. */
  static boolean storesNew(FieldInsnNode write) {
    if (!(source(write) instanceof MethodInsnNode call)) {
      return false;
    }
    if (call.getOpcode() != Opcodes.INVOKEVIRTUAL || !call.desc.endsWith(")L" + call.owner + ';')) {
      return call.name.equals("<init>");
    }
    if (call.name.equals("cpy")) {
      return true;
    }
    // Back to the start of the statement, which loads the owner and then makes the receiver.
    AbstractInsnNode made = null;
    for (AbstractInsnNode before = call.getPrevious();
        before != null && before.getOpcode() >= 0 && before.getOpcode() != Opcodes.PUTFIELD;
        before = before.getPrevious()) {
      made = before.getOpcode() == Opcodes.NEW ? before : made;
    }
    return made instanceof TypeInsnNode type
        && type.desc.equals(call.owner)
        && isThis(previous(made));
  }

  /** Whether it stores a buffer: a new array of numbers, or an allocation made on first need. */
  static boolean keepsBuffer(FieldInsnNode write) {
    AbstractInsnNode source = source(write);
    int opcode = source == null ? Opcodes.NOP : source.getOpcode();
    boolean buffer =
        write.desc.charAt(0) == '['
            || write.desc.startsWith("Ljava/nio/")
            || write.desc.endsWith("/StringBuilder;");
    boolean collection = write.desc.startsWith("Ljava/util/");
    if (opcode == Opcodes.NEWARRAY || !(buffer || collection || storesNew(write))) {
      return opcode == Opcodes.NEWARRAY;
    }
    boolean allocated =
        opcode != Opcodes.ALOAD && opcode != Opcodes.GETFIELD && opcode != Opcodes.GETSTATIC;
    AbstractInsnNode before = write.getPrevious();
    Set<AbstractInsnNode> passed = new HashSet<>();
    Set<String> written = new HashSet<>();
    for (int i = 0; before != null && i < GUARD_REACH; i++, before = before.getPrevious()) {
      passed.add(before);
      // An array that grows is filled in a variable first.
      allocated |= buffer && opcode == Opcodes.ALOAD && makesArray(before);
      if (before.getOpcode() == Opcodes.PUTFIELD) {
        written.add(((FieldInsnNode) before).name);
      } else if (before.getOpcode() == Opcodes.GETFIELD && before instanceof FieldInsnNode read) {
        boolean alike = read.desc.equals(write.desc) || written.contains(read.name);
        boolean guards = buffer ? read.name.equals(write.name) : alike && onlyIfNull(read, passed);
        if (guards && allocated) {
          return true;
        }
      }
    }
    return false;
  }

  /** Whether what follows the {@code passed} instructions runs only if the field is null. */
  private static boolean onlyIfNull(FieldInsnNode read, Set<AbstractInsnNode> passed) {
    if (!(next(read) instanceof JumpInsnNode jump)) {
      return false;
    }
    if (!passed.contains(jump.label)) {
      return jump.getOpcode() == Opcodes.IFNONNULL;
    }
    AbstractInsnNode otherwise = previous(jump.label);
    int last = otherwise == null ? Opcodes.NOP : otherwise.getOpcode();
    return jump.getOpcode() == Opcodes.IFNULL
        && (last == Opcodes.ARETURN
            || last == Opcodes.RETURN
            || (last == Opcodes.GOTO
                && otherwise instanceof JumpInsnNode skip
                && !passed.contains(skip.label)));
  }

  private static boolean makesArray(AbstractInsnNode instruction) {
    return instruction.getOpcode() == Opcodes.NEWARRAY
        || instruction.getOpcode() == Opcodes.ANEWARRAY
        || (instruction instanceof MethodInsnNode call && call.name.equals("copyOf"));
  }

  /** Whether a method of this name is called in order to replace what an object holds. */
  static boolean replaces(String method) {
    boolean sets = method.startsWith("set") && !startsWithAny(method, NO_SETTERS);
    return sets || startsWithAny(method, CLEARS);
  }

  /** Whether it asks for a size only to skip a {@code clear()} of what is empty. */
  static boolean guardsClear(AbstractInsnNode read) {
    if (!(next(read) instanceof JumpInsnNode jump)) {
      return false;
    }
    AbstractInsnNode use = next(jump);
    while (use != null
        && (use.getOpcode() == Opcodes.ALOAD || use.getOpcode() == Opcodes.GETFIELD)) {
      use = next(use);
    }
    String asked = read instanceof MethodInsnNode call ? call.owner : ((FieldInsnNode) read).owner;
    return use instanceof MethodInsnNode clear
        && clear.name.equals("clear")
        && clear.owner.equals(asked)
        && next(clear) == next(jump.label);
  }

  /** Whether a call asks what a collection holds, as a set's {@code add} does in a condition. */
  static boolean looksUp(MethodInsnNode call) {
    return call.name.startsWith("contains")
        || call.name.equals("get")
        || updatesEntry(call)
        || (call.name.equals("add")
            && call.owner.endsWith("Set")
            && call.desc.endsWith(")Z")
            && next(call) instanceof JumpInsnNode);
  }

  /** Whether it works a map's new value out from the old one. */
  static boolean updatesEntry(MethodInsnNode call) {
    return call.name.equals("merge") || call.name.equals("compute");
  }

  static boolean branches(AbstractInsnNode instruction) {
    int opcode = instruction.getOpcode();
    return instruction instanceof JumpInsnNode
        || opcode == Opcodes.TABLESWITCH
        || opcode == Opcodes.LOOKUPSWITCH;
  }

  /**
   * Whether a read only helps a method to replace the value, as when a setter looks for a change.
   */
  static boolean isIncidental(MethodNode method, FieldInsnNode read, boolean inLibrary) {
    if (read.name.equals("size") && guardsClear(read)) {
      return true;
    }
    if (!replaces(method.name)) {
      return false;
    }
    if (inLibrary && (startsWithAny(method.name, CLEARS) || isThis(previous(read)))) {
      return true;
    }
    boolean compared = false;
    AbstractInsnNode after = next(read);
    for (int i = 0; i < 3 && after != null; i++, after = next(after)) {
      compared |= after instanceof JumpInsnNode && after.getOpcode() != Opcodes.GOTO;
    }
    for (; compared && after != null; after = next(after)) {
      if (after.getOpcode() == Opcodes.PUTFIELD && ((FieldInsnNode) after).name.equals(read.name)) {
        return true;
      }
    }
    return false;
  }

  /** Whether it is a plain getter, or a few straight-line instructions under an accessor's name. */
  static boolean isGetterOrSetter(MethodNode method) {
    if (!ACCESSOR_NAME.matcher(method.name).lookingAt()) {
      return isGetter(method);
    }
    int length = 0;
    int writes = 0;
    for (AbstractInsnNode instruction : method.instructions) {
      length += instruction.getOpcode() < 0 ? 0 : 1;
      writes += instruction.getOpcode() == Opcodes.PUTFIELD ? 1 : 0;
      if (branches(instruction)) {
        return false;
      }
    }
    return length <= MAX_ACCESSOR_LENGTH && writes <= Type.getArgumentCount(method.desc);
  }

  static boolean isGetter(MethodNode method) {
    AbstractInsnNode first = method.instructions.getFirst();
    first = first.getOpcode() < 0 ? next(first) : first;
    AbstractInsnNode read = first != null && isThis(first) ? next(first) : null;
    AbstractInsnNode last =
        read != null && read.getOpcode() == Opcodes.GETFIELD ? next(read) : null;
    return last != null
        && last.getOpcode() >= Opcodes.IRETURN
        && last.getOpcode() <= Opcodes.ARETURN;
  }

  /** Whether all that is asked of the collection in this field is its size. */
  static boolean onlyCounts(FieldInsnNode load) {
    AbstractInsnNode use = next(load);
    return (use instanceof MethodInsnNode call && List.of("size", "isEmpty").contains(call.name))
        || (use instanceof FieldInsnNode field && field.name.equals("size"))
        || (use != null && use.getOpcode() == Opcodes.ARRAYLENGTH);
  }

  static boolean adds(String method) {
    return startsWithAny(method, ADDS);
  }

  static boolean addsToCollection(AbstractInsnNode instruction) {
    return instruction instanceof MethodInsnNode call
        && adds(call.name)
        && !call.owner.startsWith("java/util/concurrent/atomic/");
  }

  static @Nullable AbstractInsnNode next(AbstractInsnNode instruction) {
    AbstractInsnNode next = instruction.getNext();
    while (next != null && next.getOpcode() < 0) {
      next = next.getNext();
    }
    return next;
  }

  static @Nullable AbstractInsnNode previous(AbstractInsnNode instruction) {
    AbstractInsnNode previous = instruction.getPrevious();
    while (previous != null && previous.getOpcode() < 0) {
      previous = previous.getPrevious();
    }
    return previous;
  }

  /** What made the value that is written; null where branches meet, as after {@code a ? b : c}. */
  private static @Nullable AbstractInsnNode source(FieldInsnNode write) {
    AbstractInsnNode source = write.getPrevious();
    while (source != null
        && source.getType() != AbstractInsnNode.FRAME
        && (source.getOpcode() < 0
            || source.getOpcode() == Opcodes.DUP_X1
            || source.getOpcode() == Opcodes.CHECKCAST)) {
      source = source.getPrevious();
    }
    return source == null || source.getOpcode() < 0 ? null : source;
  }

  static boolean isThis(@Nullable AbstractInsnNode load) {
    return (load instanceof VarInsnNode variable
            && variable.getOpcode() == Opcodes.ALOAD
            && variable.var == 0)
        || (load != null && load.getOpcode() == Opcodes.DUP);
  }

  static boolean startsWithAny(String name, List<String> words) {
    for (String word : words) {
      if (name.startsWith(word)) {
        return true;
      }
    }
    return false;
  }
}
