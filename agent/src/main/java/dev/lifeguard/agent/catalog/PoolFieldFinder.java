package dev.lifeguard.agent.catalog;

import dev.lifeguard.agent.text.Text;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Finds the field in which a line of code keeps a pool, by reading that line's bytecode. */
public final class PoolFieldFinder {
  private final Function<String, byte @Nullable []> classFiles;
  private final Set<String> holderTypes;

  /**
   * @param classFiles gives the file of a class by its binary name
   * @param holderTypes the binary names of the types that a field holding the pool can have
   */
  public PoolFieldFinder(Function<String, byte @Nullable []> classFiles, Set<String> holderTypes) {
    this.classFiles = classFiles;
    this.holderTypes = holderTypes;
  }

  /** The one field in which the pool that this line makes is stored, such as {@code Gun.shots}. */
  public @Nullable String storedBy(Site site) {
    Set<String> fields = new HashSet<>();
    for (TracedMethod method : trace(site)) {
      Set<AbstractInsnNode> made = new HashSet<>();
      for (MethodInsnNode call : method.calls) {
        made.addAll(call.name.equals("<init>") ? method.receiverOf(call) : Set.of(call));
      }
      for (AbstractInsnNode instruction : method.node.instructions) {
        if (instruction instanceof FieldInsnNode field
            && (field.getOpcode() == Opcodes.PUTFIELD || field.getOpcode() == Opcodes.PUTSTATIC)
            && canHoldPool(field)
            && !Collections.disjoint(made, method.sourcesOf(field, 0))) {
          fields.add(label(field));
        }
      }
    }
    return fields.size() == 1 ? fields.iterator().next() : null;
  }

  /** The one field from which this line takes the pool that it calls, directly or by a getter. */
  public @Nullable String readBy(Site site) {
    Set<String> fields = new HashSet<>();
    for (TracedMethod method : trace(site)) {
      for (MethodInsnNode call : method.calls) {
        if (call.getOpcode() != Opcodes.INVOKESTATIC
            && holderTypes.contains(call.owner.replace('/', '.'))) {
          for (AbstractInsnNode source : method.receiverOf(call)) {
            FieldInsnNode field = fieldRead(source);
            if (field == null || !canHoldPool(field)) {
              return null;
            }
            fields.add(label(field));
          }
        }
      }
    }
    return fields.size() == 1 ? fields.iterator().next() : null;
  }

  private @Nullable FieldInsnNode fieldRead(AbstractInsnNode source) {
    if (source instanceof MethodInsnNode getter) {
      for (MethodNode method : parse(getter.owner.replace('/', '.'), getter.name).methods) {
        if (method.desc.equals(getter.desc)) {
          return onlyFieldOf(method);
        }
      }
    }
    return source instanceof FieldInsnNode field ? field : null;
  }

  /** Null unless the method does nothing but return a field. */
  private static @Nullable FieldInsnNode onlyFieldOf(MethodNode getter) {
    FieldInsnNode last = null;
    for (AbstractInsnNode instruction : getter.instructions) {
      int opcode = instruction.getOpcode();
      if (instruction instanceof FieldInsnNode field) {
        last = field;
      } else if (opcode >= 0 && opcode != Opcodes.ALOAD && opcode != Opcodes.ARETURN) {
        return null;
      }
    }
    return last;
  }

  /** A compiler's own fields, such as {@code val$pool}, are no names that the game gave. */
  private boolean canHoldPool(FieldInsnNode field) {
    return holderTypes.contains(Type.getType(field.desc).getClassName())
        && !field.name.contains("$")
        && !field.name.equals("Companion");
  }

  private static String label(FieldInsnNode field) {
    return Text.plain(Text.simpleName(field.owner.replace('/', '.')) + '.' + field.name);
  }

  private List<TracedMethod> trace(Site site) {
    ClassNode type = parse(site.className(), site.method());
    List<TracedMethod> traced = new ArrayList<>();
    for (MethodNode method : type.methods) {
      TracedMethod.of(type, method, site).ifPresent(traced::add);
    }
    return traced;
  }

  /** With only the methods of that name, and with none if the class file cannot be read. */
  private ClassNode parse(String className, String methodName) {
    ClassNode type = new ClassNode();
    byte[] bytes = classFiles.apply(className);
    ClassVisitor oneName =
        new ClassVisitor(Opcodes.ASM9, type) {
          @Override
          public @Nullable MethodVisitor visitMethod(
              int access, String name, String descriptor, String signature, String[] thrown) {
            return name.equals(methodName)
                ? super.visitMethod(access, name, descriptor, signature, thrown)
                : null;
          }
        };
    try {
      if (bytes != null) {
        new ClassReader(bytes).accept(oneName, ClassReader.SKIP_FRAMES);
      }
      return type;
    } catch (RuntimeException unreadable) {
      return new ClassNode();
    }
  }
}
