package dev.lifeguard.agent.weave.strict;

import static dev.lifeguard.agent.weave.Bytecode.call;
import static dev.lifeguard.agent.weave.Bytecode.push;

import dev.lifeguard.agent.catalog.PoolCatalog;
import dev.lifeguard.agent.catalog.SiteRegistry;
import dev.lifeguard.agent.describe.Role;
import dev.lifeguard.agent.ledger.Hooks;
import dev.lifeguard.agent.ledger.strict.PoolCallDepth;
import dev.lifeguard.agent.ledger.strict.Shadows;
import dev.lifeguard.agent.weave.Bytecode;
import dev.lifeguard.agent.weave.Match;
import dev.lifeguard.agent.weave.MethodMatcher;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TryCatchBlockNode;
import org.objectweb.asm.tree.VarInsnNode;

/** Finds the methods of one class that are a pool's own, and has each say when it is running. */
final class PoolScopeWeaving {
  private static final String HOOKS = Hooks.class.getName().replace('.', '/');

  final ClassNode type;
  final String className;
  final boolean inLibrary;

  private final MethodMatcher matcher;
  private final IdentityHashMap<MethodNode, List<Match>> matches = new IdentityHashMap<>();
  private final IdentityHashMap<MethodNode, Integer> weights = new IdentityHashMap<>();

  PoolScopeWeaving(
      MethodMatcher matcher, ClassNode type, SiteRegistry sites, PoolFieldFacts fieldFacts) {
    this.matcher = matcher;
    this.type = type;
    className = type.name.replace('/', '.');
    inLibrary = sites.isLibrary(className);
    for (MethodNode method : type.methods) {
      matches.put(method, matcher.match(type.name, method.name, method.desc, false));
    }
    Set<String> stores = new HashSet<>();
    for (PoolCatalog.RegisteredPool pool :
        inLibrary
            ? List.<PoolCatalog.RegisteredPool>of()
            : matcher.catalog.poolsOfClass(type.name)) {
      findStores(pool, stores);
    }
    for (MethodNode method : type.methods) {
      weights.put(method, weigh(method, stores));
      for (Match match :
          inLibrary || !isPoolMethod(method) ? List.<Match>of() : matchesOf(method)) {
        fieldFacts.study(match, type.name, method, matcher.files);
      }
    }
  }

  List<Match> matchesOf(MethodNode method) {
    return matches.getOrDefault(method, List.of());
  }

  boolean has(MethodNode method, Role role) {
    for (Match match : matchesOf(method)) {
      if (match.role() == role) {
        return true;
      }
    }
    return false;
  }

  boolean acquiresFromAnother(MethodInsnNode call, PoolCatalog.RegisteredPool pool) {
    for (Match callee : matcher.match(call.owner, call.name, call.desc, true)) {
      if (callee.pool() != pool
          && (callee.role() == Role.ACQUIRE || callee.role() == Role.FACADE)) {
        return true;
      }
    }
    return false;
  }

  boolean isPoolMethod(MethodNode method) {
    return weights.getOrDefault(method, 0) == PoolCallDepth.POOL;
  }

  /** Wraps the method as {@code try} and {@code finally} would. The handler needs no variable. */
  void markScope(MethodNode method) {
    int weight = weights.getOrDefault(method, 0);
    if (weight == 0) {
      return;
    }
    InsnList code = method.instructions;
    for (AbstractInsnNode instruction : code.toArray()) {
      int opcode = instruction.getOpcode();
      if (opcode == Opcodes.ARETURN && has(method, Role.CREATE)) {
        code.insertBefore(
            instruction,
            Bytecode.of(
                new InsnNode(Opcodes.DUP),
                call(Shadows.class, "created", "(Ljava/lang/Object;)V")));
      }
      if (opcode >= Opcodes.IRETURN && opcode <= Opcodes.RETURN) {
        code.insertBefore(instruction, exit(weight));
      }
    }
    LabelNode start = new LabelNode();
    LabelNode handler = new LabelNode();
    if (overridesRelease(method)) {
      code.insert(
          Bytecode.of(
              new VarInsnNode(Opcodes.ALOAD, 1),
              call(Shadows.class, "resetting", "(Ljava/lang/Object;)V")));
    }
    code.insert(Bytecode.of(push(weight), call(PoolCallDepth.class, "enter", "(I)V"), start));
    code.add(handler);
    if (Bytecode.hasFrames(type)) {
      code.add(
          new FrameNode(Opcodes.F_FULL, 0, new Object[0], 1, new Object[] {"java/lang/Throwable"}));
    }
    code.add(exit(weight));
    code.add(new InsnNode(Opcodes.ATHROW));
    method.tryCatchBlocks.add(new TryCatchBlockNode(start, handler, handler, null));
    method.maxStack += 2;
  }

  /** The call by which the method releases its own object, if no branch comes before it. */
  @Nullable AbstractInsnNode ownRelease(MethodNode method) {
    if (inLibrary || (method.access & Opcodes.ACC_STATIC) != 0) {
      return null;
    }
    for (AbstractInsnNode instruction : method.instructions) {
      if (FieldUseAnalysis.branches(instruction)) {
        return null;
      }
      if (instruction instanceof MethodInsnNode call
          && FieldUseAnalysis.isThis(lastOperand(call))) {
        for (Match callee : matcher.match(call.owner, call.name, call.desc, true)) {
          if (callee.role() == Role.RELEASE || callee.role() == Role.ROUTE) {
            return call;
          }
        }
      }
    }
    return null;
  }

  /** It looks past the code that passes the site, which the first weaver has put in. */
  private static @Nullable AbstractInsnNode lastOperand(MethodInsnNode call) {
    AbstractInsnNode before = FieldUseAnalysis.previous(call);
    if (before instanceof MethodInsnNode pass && pass.owner.equals(HOOKS)) {
      AbstractInsnNode site = FieldUseAnalysis.previous(pass);
      return site == null ? null : FieldUseAnalysis.previous(site);
    }
    return before;
  }

  private boolean overridesRelease(MethodNode method) {
    boolean callsSuper = false;
    for (AbstractInsnNode instruction : method.instructions) {
      callsSuper |=
          instruction.getOpcode() == Opcodes.INVOKESPECIAL
              && ((MethodInsnNode) instruction).name.equals(method.name);
    }
    return callsSuper
        && has(method, Role.RELEASE)
        && (method.access & Opcodes.ACC_STATIC) == 0
        && method.desc.startsWith("(L")
        && method.desc.indexOf(';') + 1 == method.desc.indexOf(')');
  }

  private static InsnList exit(int weight) {
    return Bytecode.of(push(weight), call(PoolCallDepth.class, "exit", "(I)V"));
  }

  private int weigh(MethodNode method, Set<String> stores) {
    if (method.name.charAt(0) == '<' || (method.access & Opcodes.ACC_BRIDGE) != 0) {
      return 0;
    }
    boolean described = false;
    for (Match match : matchesOf(method)) {
      Role role = match.role();
      described |= role != Role.FACADE && role != Role.ROUTE && role != Role.ROUTE_EACH;
    }
    if (described || (stores.isEmpty() && !matcher.catalog.hasIdleFlags())) {
      return described ? PoolCallDepth.POOL : 0;
    }
    int weight = 0;
    for (AbstractInsnNode instruction : method.instructions) {
      if (!(instruction instanceof FieldInsnNode field)) {
        continue;
      }
      boolean writes = field.getOpcode() == Opcodes.PUTFIELD;
      if (field.owner.equals(type.name) && stores.contains(field.name)) {
        // It goes through the idle objects, as a pool's dispose does.
        weight = FieldUseAnalysis.onlyCounts(field) ? weight : PoolCallDepth.POOL;
      } else if (writes && weight == 0 && releasesItself(method, field)) {
        weight = PoolCallDepth.RELEASER;
      }
    }
    return weight;
  }

  private boolean releasesItself(MethodNode method, FieldInsnNode write) {
    return (method.access & Opcodes.ACC_STATIC) == 0
        && matcher.files.isSubtype(type.name, write.owner)
        && !matcher.idleFlags(write.owner, write.name, write.desc).isEmpty();
  }

  /** Adds the fields in which a hand-written pool holds its idle objects, and no others. */
  private void findStores(PoolCatalog.RegisteredPool pool, Set<String> stores) {
    if (pool.type.releasesByFlag || pool.type.releasesAll) {
      return;
    }
    String idleField = pool.description.idleField();
    if (idleField != null) {
      stores.add(idleField);
    } else if (!listsObjectsInUse()) {
      Set<String> shared = fields(Role.ACQUIRE);
      shared.retainAll(fields(Role.RELEASE));
      stores.addAll(shared);
    }
  }

  private boolean listsObjectsInUse() {
    for (MethodNode method : type.methods) {
      for (AbstractInsnNode instruction : method.instructions) {
        if (FieldUseAnalysis.addsToCollection(instruction) && has(method, Role.ACQUIRE)) {
          return true;
        }
      }
    }
    return false;
  }

  /** The class's own reference fields that methods of this role use. */
  private Set<String> fields(Role role) {
    Set<String> names = new HashSet<>();
    for (MethodNode method : type.methods) {
      for (AbstractInsnNode instruction :
          has(method, role) ? method.instructions : new InsnList()) {
        if (instruction instanceof FieldInsnNode field
            && field.owner.equals(type.name)
            && field.desc.length() > 1) {
          names.add(field.name);
        }
      }
    }
    return names;
  }
}
