package dev.lifeguard.agent.weave.strict;

import static dev.lifeguard.agent.weave.Bytecode.call;
import static dev.lifeguard.agent.weave.Bytecode.push;

import dev.lifeguard.agent.describe.Role;
import dev.lifeguard.agent.ledger.counters.PoolType;
import dev.lifeguard.agent.ledger.strict.Quarantine;
import dev.lifeguard.agent.ledger.strict.QuarantineRefusal;
import dev.lifeguard.agent.weave.Bytecode;
import dev.lifeguard.agent.weave.Match;
import dev.lifeguard.agent.weave.MethodMatcher;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/** Sends a pool's acquires through the quarantine, where asking it twice can do no harm. */
final class QuarantineWeaving {
  private static final String OBJECT = "Ljava/lang/Object;";

  /** The pools' own counters, with the opcode that corrects each for the objects set aside. */
  private static final Map<String, Integer> COUNTERS =
      Map.of(
          "dev.lifeguard.pool.SimplePool idle ()I",
          Opcodes.IADD,
          "dev.lifeguard.pool.Distributor idle ()I",
          Opcodes.IADD,
          "dev.lifeguard.pool.Distributor idle (" + OBJECT + ")I",
          Opcodes.IADD,
          "dev.lifeguard.pool.Distributor inUse (" + OBJECT + ")I",
          Opcodes.ISUB);

  /** These would release the objects set aside, which the pool takes to be in use. */
  private static final Set<String> RELEASES_OF_ALL =
      Set.of(
          "dev.lifeguard.pool.Distributor releaseAll ()I",
          "dev.lifeguard.pool.SimplePool releaseAll ()I");

  private QuarantineWeaving() {}

  /**
   * Whether the method is an acquire whose object can be taken now and handed out later. If it is
   * an acquire but unsafe, the reason goes into {@code refusals}.
   */
  static boolean isSafe(
      ClassContext owner, MethodNode method, Map<PoolType, QuarantineRefusal> refusals) {
    Match match = acquire(owner, method);
    if (match == null) {
      return false;
    }
    QuarantineRefusal refusal = ReacquireSafetyCheck.refusal(owner, method, match.pool());
    if (refusal != null) {
      refusals.put(match.pool().type, refusal);
    }
    return refusal == null;
  }

  static void weave(ClassContext owner, MethodNode method, boolean delays) {
    Match match = delays ? acquire(owner, method) : null;
    Integer correction = COUNTERS.get(signature(owner, method));
    if (match != null) {
      divert(owner, method, match.pool().acquires.getOrDefault(signature(owner, method), 0));
    } else if (correction != null || isFreeCount(owner, method)) {
      correct(method, correction == null ? Opcodes.IADD : correction);
    } else if (owner.has(method, Role.CLEAR)
        || (owner.has(method, Role.SWEEP) && method.name.equals("clear"))
        || RELEASES_OF_ALL.contains(signature(owner, method))) {
      drainFirst(owner, method);
    }
  }

  private static @Nullable Match acquire(ClassContext owner, MethodNode method) {
    for (Match match : owner.matchesOf(method)) {
      if (match.pool().acquires.containsKey(signature(owner, method))) {
        return match;
      }
    }
    return null;
  }

  /** The frame is the method's first, so it can be given as a change from the method's start. */
  private static void divert(ClassContext owner, MethodNode method, int type) {
    boolean isStatic = (method.access & Opcodes.ACC_STATIC) != 0;
    LabelNode proceed = new LabelNode();
    InsnList code =
        Bytecode.of(
            pool(owner, method),
            method.desc.startsWith("()")
                ? new InsnNode(Opcodes.ACONST_NULL)
                : new VarInsnNode(Opcodes.ALOAD, isStatic ? 0 : 1),
            push(type),
            new LdcInsnNode(signature(owner, method)),
            call(
                Quarantine.class,
                "acquire",
                "(" + OBJECT + OBJECT + "ILjava/lang/String;)" + OBJECT),
            new InsnNode(Opcodes.DUP),
            new FieldInsnNode(
                Opcodes.GETSTATIC, Type.getInternalName(Quarantine.class), "PROCEED", OBJECT),
            new JumpInsnNode(Opcodes.IF_ACMPEQ, proceed),
            new TypeInsnNode(Opcodes.CHECKCAST, Type.getReturnType(method.desc).getInternalName()),
            new InsnNode(Opcodes.ARETURN),
            proceed);
    if (Bytecode.hasFrames(owner.type)) {
      code.add(new FrameNode(Opcodes.F_SAME1, 0, null, 1, new Object[] {"java/lang/Object"}));
    }
    code.add(new InsnNode(Opcodes.POP));
    method.instructions.insert(code);
    method.maxStack += 4;
  }

  private static boolean isFreeCount(ClassContext owner, MethodNode method) {
    if (!owner.inLibrary || !method.name.equals("getFree") || !method.desc.equals("()I")) {
      return false;
    }
    for (MethodNode other : owner.type.methods) {
      if (acquire(owner, other) != null) {
        return true;
      }
    }
    return false;
  }

  private static void correct(MethodNode counter, int opcode) {
    boolean keyed = !counter.desc.startsWith("()");
    for (AbstractInsnNode instruction : counter.instructions.toArray()) {
      if (instruction.getOpcode() == Opcodes.IRETURN) {
        InsnList code = Bytecode.of(new VarInsnNode(Opcodes.ALOAD, 0));
        if (keyed) {
          code.add(new VarInsnNode(Opcodes.ALOAD, 1));
        }
        code.add(call(Quarantine.class, "held", "(" + OBJECT + (keyed ? OBJECT : "") + ")I"));
        code.add(new InsnNode(opcode));
        counter.instructions.insertBefore(instruction, code);
      }
    }
    counter.maxStack += 2;
  }

  private static void drainFirst(ClassContext owner, MethodNode clear) {
    for (MethodNode release : owner.type.methods) {
      Type[] arguments = Type.getArgumentTypes(release.desc);
      if (owner.has(release, Role.RELEASE)
          && arguments.length == 1
          && MethodMatcher.isObject(arguments[0])
          && (owner.type.version & 0xffff) >= Opcodes.V1_5
          && owner.type.name.equals(owner.matchesOf(release).get(0).declarer())
          && ((release.access ^ clear.access) & Opcodes.ACC_STATIC) == 0) {
        clear.instructions.insert(
            Bytecode.of(
                pool(owner, clear),
                new LdcInsnNode(signature(owner, release)),
                push(RELEASES_OF_ALL.contains(signature(owner, clear)) ? 0 : 1),
                call(Quarantine.class, "drain", "(" + OBJECT + "Ljava/lang/String;Z)V")));
        clear.maxStack += 3;
        return;
      }
    }
  }

  private static AbstractInsnNode pool(ClassContext owner, MethodNode method) {
    return (method.access & Opcodes.ACC_STATIC) != 0
        ? new LdcInsnNode(Type.getObjectType(owner.type.name))
        : new VarInsnNode(Opcodes.ALOAD, 0);
  }

  private static String signature(ClassContext owner, MethodNode method) {
    return owner.className + ' ' + method.name + ' ' + method.desc;
  }
}
