package dev.lifeguard.agent.weave.strict;

import static dev.lifeguard.agent.weave.Bytecode.call;
import static dev.lifeguard.agent.weave.strict.Instructions.previous;

import dev.lifeguard.agent.catalog.PoolCatalog;
import dev.lifeguard.agent.catalog.SiteRegistry;
import dev.lifeguard.agent.catalog.SourceMap;
import dev.lifeguard.agent.describe.Role;
import dev.lifeguard.agent.ledger.Hooks;
import dev.lifeguard.agent.ledger.strict.PoolCallDepth;
import dev.lifeguard.agent.weave.ClassFiles;
import dev.lifeguard.agent.weave.Match;
import dev.lifeguard.agent.weave.MethodMatcher;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** What the strict weaver knows about one class, such as which of its methods are a pool's own. */
final class ClassContext {
  private static final String HOOKS = Hooks.class.getName().replace('.', '/');

  final ClassNode type;
  final String className;
  final boolean inLibrary;
  final SourceMap sourceMap;
  final ClassFiles files;
  final MethodLookup methods;
  final boolean declaresInstanceAcquire;

  private final MethodMatcher matcher;
  private final SiteRegistry sites;
  private final Map<String, Integer> capturedSlots;
  private final IdentityHashMap<MethodNode, List<Match>> matches = new IdentityHashMap<>();
  private final IdentityHashMap<MethodNode, Integer> weights = new IdentityHashMap<>();

  ClassContext(
      MethodMatcher matcher, ClassNode type, SiteRegistry sites, PoolFieldFacts fieldFacts) {
    this.matcher = matcher;
    this.type = type;
    this.sites = sites;
    files = matcher.files;
    sourceMap = SourceMap.parse(type.sourceDebug);

    className = type.name.replace('/', '.');
    inLibrary = sites.isLibrary(className);
    capturedSlots = inLibrary ? Map.of() : ParameterAnalysis.capturedSlots(type);
    // Reading the callees of every library class would slow down the start for little gain.
    methods = new MethodLookup(inLibrary ? name -> null : matcher.files);
    for (MethodNode method : type.methods) {
      matches.put(method, matcher.match(type.name, method.name, method.desc, false));
    }
    boolean acquires = false;
    for (MethodNode method : type.methods) {
      acquires |= (method.access & Opcodes.ACC_STATIC) == 0 && has(method, Role.ACQUIRE);
    }
    declaresInstanceAcquire = acquires;
    Set<String> idleFields = new HashSet<>();
    for (PoolCatalog.RegisteredPool pool :
        inLibrary
            ? List.<PoolCatalog.RegisteredPool>of()
            : matcher.catalog.poolsOfClass(type.name)) {
      findIdleFields(pool, idleFields);
    }
    for (MethodNode method : type.methods) {
      weights.put(method, weightOf(method, idleFields));
      for (Match match :
          inLibrary || !isPoolMethod(method) ? List.<Match>of() : matchesOf(method)) {
        fieldFacts.analyse(
            match, type.name, method, matcher.files, new AllocationAnalysis(methods));
      }
    }
  }

  List<Match> matchesOf(MethodNode method) {
    return matches.getOrDefault(method, List.of());
  }

  /** What the method adds to its thread's {@link PoolCallDepth} while it runs. */
  int callDepthOf(MethodNode method) {
    return weights.getOrDefault(method, 0);
  }

  ParameterAnalysis parametersOf(MethodNode method) {
    return new ParameterAnalysis(method, capturedSlots.getOrDefault(method.name + method.desc, 0));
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

  /** Whether a pool's code passes an object to the release method of that same pool. */
  boolean releasesToThisPool(MethodNode caller, MethodInsnNode call) {
    if (Type.getArgumentCount(call.desc) != 1 || ClassFiles.isJdk(call.owner)) {
      return false;
    }
    boolean own =
        call.getOpcode() == Opcodes.INVOKESTATIC
            ? call.owner.equals(type.name)
            : (caller.access & Opcodes.ACC_STATIC) == 0
                && FieldUseAnalysis.isThis(Instructions.receiver(call));
    for (Match callee :
        own ? matcher.match(call.owner, call.name, call.desc, true) : List.<Match>of()) {
      if (callee.role() == Role.RELEASE) {
        return true;
      }
    }
    return false;
  }

  boolean isLibrary(String internalName) {
    return sites.isLibrary(internalName.replace('/', '.'));
  }

  /** The called class, or the library's class from which it inherits the method. */
  String declarerOf(MethodInsnNode call) {
    List<String> lineage = isLibrary(call.owner) ? List.of() : matcher.files.lineage(call.owner);
    if (!lineage.isEmpty() && isLibrary(lineage.get(lineage.size() - 1))) {
      for (String ancestor : lineage) {
        if (isLibrary(ancestor) || declares(ancestor, call.name, call.desc)) {
          return ancestor;
        }
      }
    }
    return call.owner;
  }

  boolean overridesLibraryMethod(MethodNode method) {
    for (String ancestor : matcher.files.lineage(type.name)) {
      if (isLibrary(ancestor) && declares(ancestor, method.name, method.desc)) {
        return !method.name.equals("<init>");
      }
    }
    return false;
  }

  private boolean declares(String ancestor, String name, String descriptor) {
    for (MethodNode declared : matcher.files.methodsNamed(ancestor, name)) {
      if (declared.desc.equals(descriptor)) {
        return true;
      }
    }
    return false;
  }

  boolean isPoolMethod(MethodNode method) {
    return weights.getOrDefault(method, 0) == PoolCallDepth.POOL;
  }

  /** The call by which the method releases its own object, if no branch comes before it. */
  @Nullable AbstractInsnNode ownRelease(MethodNode method) {
    if (inLibrary || (method.access & Opcodes.ACC_STATIC) != 0) {
      return null;
    }
    for (AbstractInsnNode instruction : method.instructions) {
      if (Instructions.branches(instruction)) {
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

  /** Skips the code that passes the site, which the first weaver has put in. */
  private static @Nullable AbstractInsnNode lastOperand(MethodInsnNode call) {
    AbstractInsnNode before = previous(call);
    if (before instanceof MethodInsnNode pass && pass.owner.equals(HOOKS)) {
      AbstractInsnNode site = previous(pass);
      return site == null ? null : previous(site);
    }
    return before;
  }

  private int weightOf(MethodNode method, Set<String> idleFields) {
    if (method.name.charAt(0) == '<' || (method.access & Opcodes.ACC_BRIDGE) != 0) {
      return 0;
    }
    boolean described = false;
    for (Match match : matchesOf(method)) {
      Role role = match.role();
      described |= role != Role.FACADE && role != Role.ROUTE && role != Role.ROUTE_EACH;
    }
    if (described || (idleFields.isEmpty() && !matcher.catalog.hasIdleFlags())) {
      return described ? PoolCallDepth.POOL : 0;
    }
    int weight = 0;
    for (AbstractInsnNode instruction : method.instructions) {
      if (!(instruction instanceof FieldInsnNode field)) {
        continue;
      }
      boolean writes = field.getOpcode() == Opcodes.PUTFIELD;
      if (field.owner.equals(type.name) && idleFields.contains(field.name)) {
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
  private void findIdleFields(PoolCatalog.RegisteredPool pool, Set<String> idleFields) {
    if (pool.type.releasesByFlag || pool.type.releasesAll) {
      return;
    }
    String idleField = pool.description.idleField();
    if (idleField != null) {
      idleFields.add(idleField);
    } else if (!listsObjectsInUse()) {
      Set<String> shared = fields(Role.ACQUIRE);
      shared.retainAll(fields(Role.RELEASE));
      idleFields.addAll(shared);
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
