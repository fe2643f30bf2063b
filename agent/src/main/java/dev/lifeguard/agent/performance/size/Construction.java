package dev.lifeguard.agent.performance.size;

import dev.lifeguard.agent.discover.ClassFileLookup;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;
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

  private final Classes classes;
  private final Set<MethodNode> visited = new HashSet<>();

  /** Parses each class file once. */
  static final class Classes {
    private final ClassFileLookup files;
    private final Map<String, @Nullable ClassNode> parsed = new HashMap<>();

    Classes(ClassFileLookup files) {
      this.files = files;
    }

    @Nullable ClassNode get(String name) {
      if (!parsed.containsKey(name)) {
        ClassReader reader = name.startsWith("java/") ? null : files.read(name);
        ClassNode node = null;
        if (reader != null) {
          node = new ClassNode();
          reader.accept(node, ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
        }
        parsed.put(name, node);
      }
      return parsed.get(name);
    }

    boolean declaresMethod(String name, String methodName) {
      ClassNode node = get(name);
      return node != null && node.methods.stream().anyMatch(one -> one.name.equals(methodName));
    }

    /** The instance fields that a class file declares, which are none of the agent's. */
    List<FieldNode> instanceFields(String name) {
      ClassNode node = get(name);
      List<FieldNode> fields = new ArrayList<>(node == null ? List.of() : node.fields);
      fields.removeIf(field -> (field.access & Opcodes.ACC_STATIC) != 0);
      return fields;
    }
  }

  Construction(Classes classes) {
    this.classes = classes;
  }

  /** Adds the constructors of a class, and so those of its superclasses. */
  void addConstructors(String name) {
    ClassNode node = classes.get(name);
    for (MethodNode method : node == null ? List.<MethodNode>of() : node.methods) {
      if (node != null && method.name.equals("<init>")) {
        add(node, method);
      }
    }
  }

  /** Adds the methods of a class that create and return a {@code product}. */
  void addFactories(String name, String product) {
    ClassNode node = classes.get(name);
    for (MethodNode method : node == null ? List.<MethodNode>of() : node.methods) {
      for (AbstractInsnNode instruction : method.instructions) {
        boolean creates =
            instruction.getOpcode() == Opcodes.NEW
                && ((TypeInsnNode) instruction).desc.equals(product);
        if (node != null && creates && method.desc.endsWith(";")) {
          add(node, method);
        }
      }
    }
  }

  private void add(ClassNode owner, MethodNode method) {
    if (!visited.add(method)) {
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
  private void addCall(ClassNode owner, MethodInsnNode call) {
    if (call.owner.startsWith("java/nio/") && call.name.startsWith("allocate")) {
      allocated.add(BUFFER);
    } else if (call.name.equals("clone") && call.owner.startsWith("[")) {
      allocated.add(call.owner);
    } else if (call.owner.equals("java/util/Arrays") && call.name.startsWith("copyOf")) {
      allocated.add(Type.getReturnType(call.desc).getDescriptor());
    } else if (call.owner.equals(owner.name) || call.owner.equals(owner.superName)) {
      ClassNode callee = classes.get(call.owner);
      for (MethodNode method : callee == null ? List.<MethodNode>of() : callee.methods) {
        if (callee != null && method.name.equals(call.name) && method.desc.equals(call.desc)) {
          add(callee, method);
        }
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
