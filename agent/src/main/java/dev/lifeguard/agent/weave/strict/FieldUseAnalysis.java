package dev.lifeguard.agent.weave.strict;

import static dev.lifeguard.agent.weave.strict.Instructions.next;
import static dev.lifeguard.agent.weave.strict.Instructions.previous;

import dev.lifeguard.agent.ledger.strict.FieldReader;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;

/** Recognises in bytecode what a field, a single access or a short method is for. */
final class FieldUseAnalysis {
  /** A test that guards a buffer's allocation is at most this many instructions before it. */
  private static final int GUARD_REACH = 64;

  private static final int MAX_ACCESSOR_LENGTH = 20;

  private FieldUseAnalysis() {}

  /**
   * The instance fields. Two of one name, as obfuscators make, are left out: the JVM's lookup
   * cannot tell them apart.
   */
  static List<FieldReader.Declared> declaredFields(ClassNode type, AllocationAnalysis allocations) {
    Set<String> owned = ownedFields(type, allocations);
    Set<String> names = new HashSet<>();
    Set<String> duplicates = new HashSet<>();
    for (FieldNode field : type.fields) {
      if (!names.add(field.name)) {
        duplicates.add(field.name);
      }
    }
    List<FieldReader.Declared> fields = new ArrayList<>();
    for (FieldNode field : type.fields) {
      if ((field.access & (Opcodes.ACC_STATIC | Opcodes.ACC_SYNTHETIC)) == 0
          && !duplicates.contains(field.name)) {
        boolean isPublic = (field.access & Opcodes.ACC_PUBLIC) != 0;
        fields.add(
            new FieldReader.Declared(
                field.name, field.desc.charAt(0), isPublic, owned.contains(field.name)));
      }
    }
    return fields;
  }

  /** The fields in which the class stores only new objects. */
  private static Set<String> ownedFields(ClassNode type, AllocationAnalysis allocations) {
    Set<String> owned = new HashSet<>();
    Set<String> shared = new HashSet<>();
    for (MethodNode method : type.methods) {
      for (AbstractInsnNode instruction : method.instructions) {
        if (instruction.getOpcode() == Opcodes.PUTFIELD
            && instruction instanceof FieldInsnNode write
            && write.owner.equals(type.name)
            && write.desc.charAt(0) == 'L'
            && !shared.contains(write.name)) {
          (allocations.storesNew(write) ? owned : shared).add(write.name);
        }
      }
    }
    owned.removeAll(shared);
    return owned;
  }

  /** Whether it stores a new array of numbers, or a buffer that replaces a missing or small one. */
  static boolean storesBuffer(FieldInsnNode write) {
    if (write.desc.charAt(0) != '['
        && !write.desc.startsWith("Ljava/nio/")
        && !write.desc.endsWith("/StringBuilder;")) {
      return false;
    }
    int source = Instructions.opcodeOf(Instructions.operand(write, 0));
    boolean allocated =
        source != Opcodes.ALOAD && source != Opcodes.GETFIELD && source != Opcodes.GETSTATIC;
    AbstractInsnNode before = write.getPrevious();
    for (int i = 0; before != null && i < GUARD_REACH; i++, before = before.getPrevious()) {
      // An array that grows is filled in a variable first.
      allocated |= source == Opcodes.ALOAD && makesArray(before);
      if (allocated
          && before.getOpcode() == Opcodes.GETFIELD
          && ((FieldInsnNode) before).name.equals(write.name)) {
        return true;
      }
    }
    return source == Opcodes.NEWARRAY;
  }

  /** Such a flag says whether cached results are up to date, whoever computed them. */
  static boolean isDirtyFlag(FieldInsnNode field) {
    return field.desc.equals("Z")
        && (field.name.startsWith("dirty") || field.name.endsWith("Dirty"));
  }

  private static boolean makesArray(AbstractInsnNode instruction) {
    return instruction.getOpcode() == Opcodes.NEWARRAY
        || instruction.getOpcode() == Opcodes.ANEWARRAY
        || (instruction instanceof MethodInsnNode call && call.name.equals("copyOf"));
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

  /** Whether it computes a map's new value from the old one. */
  static boolean updatesEntry(MethodInsnNode call) {
    return call.name.equals("merge") || call.name.equals("compute");
  }

  /** Whether it is the read in {@code field += value} or {@code field++}. */
  static boolean startsUpdate(FieldInsnNode read) {
    return Instructions.opcodeOf(previous(read)) == Opcodes.DUP
        && read.desc.length() == 1
        && isWrittenSoon(read);
  }

  private static boolean isWrittenSoon(FieldInsnNode read) {
    AbstractInsnNode at = next(read);
    for (int i = 0; i < GUARD_REACH && at != null; i++, at = next(at)) {
      if (at.getOpcode() == Opcodes.PUTFIELD) {
        return ((FieldInsnNode) at).name.equals(read.name);
      }
    }
    return false;
  }

  /** Whether a read only helps its method to replace the value, as a setter's range check does. */
  static boolean isIncidental(MethodNode method, FieldInsnNode read, boolean inLibrary) {
    if (read.name.equals("size") && guardsClear(read)) {
      return true;
    }
    if (!MethodNames.replaces(method.name)) {
      return false;
    }
    if (inLibrary && (MethodNames.clears(method.name) || isThis(previous(read)))) {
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

  /** Whether it is a plain getter, or a short method that has a getter's or a setter's name. */
  static boolean isGetterOrSetter(MethodNode method) {
    boolean setter = MethodNames.propertyOfSetter(method.name) != null;
    if (!setter && MethodNames.propertyOfGetter(method.name) == null) {
      return isPlainGetter(method);
    }
    int length = 0;
    for (AbstractInsnNode instruction : method.instructions) {
      length += instruction.getOpcode() < 0 ? 0 : 1;
    }
    return length <= MAX_ACCESSOR_LENGTH && !(setter && method.desc.startsWith("()"));
  }

  /** Whether it does nothing but return a field. */
  static boolean isPlainGetter(MethodNode method) {
    AbstractInsnNode first = method.instructions.getFirst();
    first = first.getOpcode() < 0 ? next(first) : first;
    AbstractInsnNode read = first != null && isThis(first) ? next(first) : null;
    return read != null && read.getOpcode() == Opcodes.GETFIELD && Instructions.returns(next(read));
  }

  /** Whether the collection in this field is only asked for its size. */
  static boolean onlyCounts(FieldInsnNode load) {
    AbstractInsnNode use = next(load);
    return (use instanceof MethodInsnNode call && List.of("size", "isEmpty").contains(call.name))
        || (use instanceof FieldInsnNode field && field.name.equals("size"))
        || (use != null && use.getOpcode() == Opcodes.ARRAYLENGTH);
  }

  static boolean addsToCollection(AbstractInsnNode instruction) {
    return instruction instanceof MethodInsnNode call
        && MethodNames.adds(call.name)
        && !call.owner.startsWith("java/util/concurrent/atomic/");
  }

  static boolean isThis(@Nullable AbstractInsnNode load) {
    return (load instanceof VarInsnNode variable
            && variable.getOpcode() == Opcodes.ALOAD
            && variable.var == 0)
        || (load != null && load.getOpcode() == Opcodes.DUP);
  }
}
