package dev.lifeguard.agent.discover;

import dev.lifeguard.agent.describe.Operation;
import dev.lifeguard.agent.describe.PoolDescription;
import dev.lifeguard.agent.describe.Role;
import java.util.ArrayList;
import java.util.List;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;

/**
 * Reads a pooled class that wraps its own pool, as Android's do: a static {@code obtain()} asks the
 * pool and creates an object if that is empty, and {@code recycle()} gives the object back.
 */
public final class WrapperFinder {
  private final Nest nest;

  public WrapperFinder(ClassReader reader, ClassFileLookup classFiles) {
    nest = new Nest(reader, classFiles);
  }

  /** A quick test that is false for nearly every class. */
  public static boolean mayBeWrapper(ClassReader reader) {
    return CandidatePrefilter.hasStaticAcquireOfItself(reader);
  }

  /** The classes that its static initialiser makes objects of. One of them may be its pool. */
  public List<String> typesCreatedStatically() {
    List<String> types = new ArrayList<>();
    for (NestMethod method : nest.ownMethods()) {
      for (AbstractInsnNode instruction : method.node.instructions) {
        if (instruction.getOpcode() == Opcodes.NEW && method.node.name.equals("<clinit>")) {
          types.add(((TypeInsnNode) instruction).desc);
        }
      }
    }
    return types;
  }

  /** Its methods that only lead to this pool, so that their caller's line is the one to report. */
  public List<Operation> facadesOf(PoolDescription pool) {
    PoolDescription.Builder facades = PoolDescription.of(pool.poolClass());
    for (NestMethod method : nest.ownMethods()) {
      String name = method.node.name;
      boolean isStatic = method.is(Opcodes.ACC_STATIC);
      if ((isStatic && PoolNames.isAcquire(name) && calls(method, pool, Role.ACQUIRE))
          || (PoolNames.isRelease(name) && calls(method, pool, Role.RELEASE))) {
        facades.with(Role.FACADE, method.asOperationName());
      }
    }
    return facades.build().operations();
  }

  private static boolean calls(NestMethod method, PoolDescription pool, Role role) {
    for (MethodInsnNode call : method.calls()) {
      for (Operation operation : pool.operations()) {
        if (operation.role() == role && operation.matches(call.name, call.desc)) {
          return true;
        }
      }
    }
    return false;
  }
}
