package dev.lifeguard.agent.performance.size;

import java.util.HashSet;
import java.util.Set;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.MultiANewArrayInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/** What some code allocates, and the fields that it may store that in. Read from class files. */
final class Construction {
  /** By the operand of NEWARRAY, from {@link Opcodes#T_BOOLEAN} on. */
  private static final String PRIMITIVES = "ZCFDBSIJ";

  /** Stands for any of the JDK's buffers, which come from factory methods. */
  static final String BUFFER = "java/nio/Buffer";

  /** Internal names; for arrays, descriptors. */
  final Set<String> allocated = new HashSet<>();

  /** Fields that get a value which may be new. */
  final Set<String> computedFields = new HashSet<>();

  /** Fields that get an argument, which is new only if the caller allocated it. */
  final Set<String> argumentFields = new HashSet<>();

  private final ParsedClasses classes;
  private final Set<String> visited = new HashSet<>();

  Construction(ParsedClasses classes) {
    this.classes = classes;
  }

  /** Adds the constructors of a class, and so those of its superclasses. */
  void addConstructors(String name) {
    for (MethodNode method : classes.methods(name, (called, unused) -> called.equals("<init>"))) {
      add(name, method);
    }
  }

  /** Adds the methods of a class that create and return a {@code product}. */
  void addFactories(String name, String product) {
    for (MethodNode method : classes.methods(name, (unused, type) -> type.endsWith(";"))) {
      for (AbstractInsnNode instruction : method.instructions) {
        if (instruction.getOpcode() == Opcodes.NEW
            && ((TypeInsnNode) instruction).desc.equals(product)) {
          add(name, method);
        }
      }
    }
  }

  private void add(String owner, MethodNode method) {
    if (!visited.add(owner + '.' + method.name + method.desc)) {
      return;
    }
    for (AbstractInsnNode instruction : method.instructions) {
      if (instruction instanceof MethodInsnNode call) {
        addCall(owner, call);
      } else if (instruction.getOpcode() == Opcodes.PUTFIELD) {
        addStore(method, (FieldInsnNode) instruction);
      } else {
        addAllocation(instruction);
      }
    }
  }

  /** Follows only calls within the class and to its superclass, such as {@code init()}. */
  private void addCall(String owner, MethodInsnNode call) {
    if (call.owner.startsWith("java/nio/") && call.name.startsWith("allocate")) {
      allocated.add(BUFFER);
    } else if (call.name.equals("clone") && call.owner.startsWith("[")) {
      allocated.add(call.owner);
    } else if (call.owner.equals("java/util/Arrays") && call.name.startsWith("copyOf")) {
      allocated.add(Type.getReturnType(call.desc).getDescriptor());
    } else if (call.owner.equals(owner) || call.owner.equals(classes.superclassOf(owner))) {
      for (MethodNode method :
          classes.methods(
              call.owner, (name, type) -> name.equals(call.name) && type.equals(call.desc))) {
        add(call.owner, method);
      }
    }
  }

  private void addStore(MethodNode method, FieldInsnNode store) {
    AbstractInsnNode value = store.getPrevious();
    int argumentSlots = Type.getArgumentsAndReturnSizes(method.desc) >> 2;
    if (value instanceof VarInsnNode load && load.var < argumentSlots) {
      argumentFields.add(store.name);
    } else if (value != null
        && !(value instanceof FieldInsnNode)
        && value.getOpcode() != Opcodes.ACONST_NULL
        && value.getOpcode() != Opcodes.AALOAD) {
      computedFields.add(store.name);
    }
  }

  private void addAllocation(AbstractInsnNode instruction) {
    switch (instruction.getOpcode()) {
      case Opcodes.NEW -> allocated.add(((TypeInsnNode) instruction).desc);
      case Opcodes.ANEWARRAY ->
          allocated.add(
              '[' + Type.getObjectType(((TypeInsnNode) instruction).desc).getDescriptor());
      case Opcodes.NEWARRAY ->
          allocated.add(
              "[" + PRIMITIVES.charAt(((IntInsnNode) instruction).operand - Opcodes.T_BOOLEAN));
      case Opcodes.MULTIANEWARRAY -> {
        MultiANewArrayInsnNode array = (MultiANewArrayInsnNode) instruction;
        for (int dimension = 0; dimension < array.dims; dimension++) {
          allocated.add(array.desc.substring(dimension));
        }
      }
      default -> {}
    }
  }
}
