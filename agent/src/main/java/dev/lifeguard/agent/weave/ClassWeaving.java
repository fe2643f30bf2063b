package dev.lifeguard.agent.weave;

import dev.lifeguard.agent.catalog.CoverageNotes;
import dev.lifeguard.agent.catalog.SiteRegistry;
import dev.lifeguard.agent.ledger.objects.PooledClass;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodTooLargeException;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Rewrites one class. */
public final class ClassWeaving {
  private final ClassReader reader;
  private final MethodMatcher matcher;
  private final SiteRegistry sites;
  private final CoverageNotes notes;

  private final Set<String> tooLarge = new HashSet<>();

  ClassWeaving(ClassReader reader, MethodMatcher matcher, SiteRegistry sites, CoverageNotes notes) {
    this.reader = reader;
    this.matcher = matcher;
    this.sites = sites;
    this.notes = notes;
  }

  /**
   * The class with the field in which its objects cache their {@code ObjectState}, and no other
   * change.
   */
  static byte[] addStateField(ClassReader reader) {
    ClassWriter writer = new ClassWriter(reader, 0);
    reader.accept(writer, 0);
    writer.visitField(
        AddedFields.ACCESS, PooledClass.STATE_FIELD, "Ljava/lang/Object;", null, null);
    return writer.toByteArray();
  }

  /** The class with these methods woven, or null if they need no change. */
  byte @Nullable [] weave(Set<String> methods) {
    while (true) {
      try {
        return attempt(methods);
      } catch (MethodTooLargeException e) {
        if (!tooLarge.add(e.getMethodName() + e.getDescriptor())) {
          throw e;
        }
        notes.add(
            e.getClassName().replace('/', '.')
                + '.'
                + e.getMethodName()
                + " is too large to weave, so the lines of its pool calls may be unknown.");
      }
    }
  }

  private byte @Nullable [] attempt(Set<String> chosen) {
    ClassNode type =
        new ClassNode(Opcodes.ASM9) {
          @Override
          public @Nullable MethodVisitor visitMethod(
              int access, String name, String descriptor, String signature, String[] exceptions) {
            return chosen.contains(name + descriptor)
                ? super.visitMethod(access, name, descriptor, signature, exceptions)
                : null;
          }
        };
    reader.accept(type, ClassReader.EXPAND_FRAMES);
    boolean locks = locks(type);
    String className = type.name.replace('/', '.');
    if (!matcher.catalog.poolsOfClass(type.name).isEmpty() && !sites.isLibrary(className)) {
      for (String field : RegistryFields.of(type, matcher)) {
        matcher.catalog.addRegistry(field);
      }
    }
    Map<String, MethodWeaving> woven = new HashMap<>();
    for (MethodNode method : type.methods) {
      if (method.instructions.size() == 0) {
        continue;
      }
      MethodWeaving weaving = new MethodWeaving(matcher, sites, type, method);
      if (tooLarge.contains(method.name + method.desc)) {
        weaving.withhold();
      } else if (weaving.weave(locks)) {
        woven.put(method.name + method.desc, weaving);
      }
      if (weaving.lacksLines()) {
        notes.add(
            "Some of the game's classes have no line numbers, so their sites name only the method."
                + " Compile with debug information to get lines.");
      }
    }
    if (woven.isEmpty()) {
      return null;
    }
    ClassWriter writer = new ClassWriter(reader, 0);
    // Reading again lets the writer copy the other methods byte for byte.
    reader.accept(
        new ClassVisitor(Opcodes.ASM9, writer) {
          @Override
          public @Nullable MethodVisitor visitMethod(
              int access, String name, String descriptor, String signature, String[] exceptions) {
            MethodVisitor out = super.visitMethod(access, name, descriptor, signature, exceptions);
            MethodWeaving weaving = woven.get(name + descriptor);
            if (weaving == null) {
              return out;
            }
            out = weaving.hooks.isEmpty() ? out : VariableNames.keep(type, weaving.method, out);
            for (Hook hook : weaving.hooks) {
              out = AdviceApplier.wrap(type, weaving.method, hook, out);
            }
            weaving.method.accept(out);
            return null;
          }
        },
        0);
    return writer.toByteArray();
  }

  /** Whether the class takes care of threads itself, as far as its code shows. */
  private static boolean locks(ClassNode type) {
    for (MethodNode method : type.methods) {
      if ((method.access & Opcodes.ACC_SYNCHRONIZED) != 0) {
        return true;
      }
      for (AbstractInsnNode instruction : method.instructions) {
        if (instruction.getOpcode() == Opcodes.MONITORENTER
            || (instruction instanceof MethodInsnNode call && isConcurrent(call))) {
          return true;
        }
      }
    }
    return false;
  }

  private static boolean isConcurrent(MethodInsnNode call) {
    return switch (call.owner) {
      case "java/lang/ThreadLocal", "java/util/Vector", "java/util/Stack" -> true;
      case "java/util/Collections" -> call.name.startsWith("synchronized");
      case "java/util/concurrent/ThreadLocalRandom", "java/util/concurrent/TimeUnit" -> false;
      // These wait or count, but keep no thread out.
      case "java/util/concurrent/CountDownLatch",
          "java/util/concurrent/CyclicBarrier",
          "java/util/concurrent/atomic/LongAdder" ->
          false;
      case "java/util/concurrent/atomic/AtomicBoolean",
          "java/util/concurrent/atomic/AtomicInteger",
          "java/util/concurrent/atomic/AtomicLong" ->
          call.name.contains("ompareAnd") || call.name.equals("getAndSet");
      default -> call.owner.startsWith("java/util/concurrent/");
    };
  }
}
