package dev.lifeguard.agent.weave.strict;

import dev.lifeguard.agent.catalog.PoolCatalog;
import dev.lifeguard.agent.describe.Role;
import dev.lifeguard.agent.ledger.Hooks;
import dev.lifeguard.agent.ledger.counters.PoolType;
import dev.lifeguard.agent.ledger.strict.QuarantineRefusal;
import dev.lifeguard.agent.weave.ClassFiles;
import dev.lifeguard.agent.weave.MethodMatcher;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Decides whether a pool can be asked for a second object while its first is set aside. */
final class ReacquireSafetyCheck {
  /** The JDK's ways to wait for an object, or to report that there is none. */
  private static final List<String> WAITS =
      List.of(
          "wait",
          "await",
          "sleep",
          "park",
          "yield",
          "onSpinWait",
          "take",
          "acquire",
          "print",
          "exit");

  private ReacquireSafetyCheck() {}

  /** The first rule that the pool breaks, or null if it is safe. */
  static @Nullable QuarantineRefusal refusal(
      ClassContext owner, MethodNode acquire, PoolCatalog.RegisteredPool pool) {
    PoolType type = pool.type;
    List<AbstractInsnNode> code = reachableCode(owner, List.of(acquire));
    if ((owner.type.version & 0xffff) < Opcodes.V1_5) {
      // Such a class file cannot name a class as a constant.
      return QuarantineRefusal.OLD_CLASS_FILE;
    } else if (type.perThread) {
      return QuarantineRefusal.PER_THREAD;
    } else if (type.releasesAll || pool.description.has(Role.RELEASE_ALL)) {
      return QuarantineRefusal.RELEASES_ALL;
    } else if (type.releasesByFlag || type.searchesByFlag) {
      return QuarantineRefusal.IDLE_FLAG;
    } else if (mayWait(owner, code)) {
      return QuarantineRefusal.MAY_WAIT;
    } else if (!takesOnlyAKey(owner, acquire, type, code)) {
      return QuarantineRefusal.ARGUMENTS;
    } else if (owner.inLibrary) {
      return null;
    } else if (usesAnotherPool(owner, pool, code)) {
      return QuarantineRefusal.USES_ANOTHER_POOL;
    } else if (listsWhatItHandsOut(code)) {
      return QuarantineRefusal.LISTS_OBJECTS_IN_USE;
    }
    return dependsOnOrder(owner, code) ? QuarantineRefusal.DEPENDS_ON_ORDER : null;
  }

  private static boolean usesAnotherPool(
      ClassContext owner, PoolCatalog.RegisteredPool pool, List<AbstractInsnNode> code) {
    for (AbstractInsnNode instruction : code) {
      if (instruction instanceof MethodInsnNode call && owner.acquiresFromAnother(call, pool)) {
        return true;
      }
    }
    return false;
  }

  /** An argument that sets the object up would leave it under a key that may never recur. */
  private static boolean takesOnlyAKey(
      ClassContext owner, MethodNode acquire, PoolType type, List<AbstractInsnNode> code) {
    Type[] arguments = Type.getArgumentTypes(acquire.desc);
    boolean looksUp = owner.inLibrary;
    for (AbstractInsnNode instruction : code) {
      looksUp |=
          instruction instanceof MethodInsnNode call
              && (call.owner.endsWith("Map") || call.name.equals("ordinal"));
    }
    return arguments.length == 0
        || (arguments.length == 1 && MethodMatcher.isObject(arguments[0]) && type.keyed && looksUp);
  }

  /** It may do so by a call, or in a loop of its own. */
  private static boolean mayWait(ClassContext owner, List<AbstractInsnNode> code) {
    Set<AbstractInsnNode> passed = new HashSet<>();
    for (AbstractInsnNode instruction : code) {
      passed.add(instruction);
      if (instruction instanceof JumpInsnNode jump) {
        if (!owner.inLibrary && passed.contains(jump.label)) {
          return true;
        }
      } else if (instruction instanceof MethodInsnNode call && waits(call)) {
        return true;
      }
    }
    return false;
  }

  private static boolean waits(MethodInsnNode call) {
    boolean ours = call.owner.startsWith(PoolCatalog.internal(Hooks.class.getPackageName()));
    return ((ClassFiles.isJdk(call.owner) && !ours) || call.owner.contains("Blocking"))
        && (MethodNames.startsWithAny(call.name, WAITS) || call.desc.contains("/TimeUnit;"));
  }

  /** The game would find an object that is set aside in that list, and update it. */
  private static boolean listsWhatItHandsOut(List<AbstractInsnNode> code) {
    for (AbstractInsnNode instruction : code) {
      if (FieldUseAnalysis.addsToCollection(instruction)) {
        return true;
      }
    }
    return false;
  }

  /** It takes by index, and either never tests that index or does not store what comes back. */
  private static boolean dependsOnOrder(ClassContext owner, List<AbstractInsnNode> code) {
    boolean indexes = false;
    boolean tests = false;
    for (AbstractInsnNode instruction : code) {
      indexes |=
          instruction.getOpcode() == Opcodes.AALOAD
              || (instruction instanceof MethodInsnNode call
                  && call.name.equals("get")
                  && call.desc.startsWith("(I)"));
      tests |= instruction instanceof JumpInsnNode && instruction.getOpcode() != Opcodes.GOTO;
    }
    List<MethodNode> releases = new ArrayList<>(owner.type.methods);
    releases.removeIf(method -> !owner.has(method, Role.RELEASE));
    boolean stores = false;
    for (AbstractInsnNode instruction : reachableCode(owner, releases)) {
      stores |=
          instruction.getOpcode() == Opcodes.AASTORE
              || FieldUseAnalysis.addsToCollection(instruction);
    }
    return indexes && !(tests && stores);
  }

  /** The code of these methods, and of those in their class that they call. */
  private static List<AbstractInsnNode> reachableCode(ClassContext owner, List<MethodNode> start) {
    List<MethodNode> methods = new ArrayList<>(start);
    List<AbstractInsnNode> code = new ArrayList<>();
    for (int i = 0; i < methods.size(); i++) {
      for (AbstractInsnNode instruction : methods.get(i).instructions) {
        code.add(instruction);
        if (instruction instanceof MethodInsnNode call
            && call.owner.equals(owner.type.name)
            && !call.name.equals("<init>")) {
          for (MethodNode helper : owner.type.methods) {
            if (call.name.equals(helper.name)
                && call.desc.equals(helper.desc)
                && !methods.contains(helper)) {
              methods.add(helper);
            }
          }
        }
      }
    }
    return code;
  }
}
