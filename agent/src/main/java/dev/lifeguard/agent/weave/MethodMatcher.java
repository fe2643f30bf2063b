package dev.lifeguard.agent.weave;

import dev.lifeguard.agent.catalog.PoolCatalog;
import dev.lifeguard.agent.describe.PoolDescription.IdleFlag;
import dev.lifeguard.agent.describe.Role;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.MethodNode;

/** Matches methods and calls against the described methods, within one class loader. */
public final class MethodMatcher {
  public final PoolCatalog catalog;
  public final ClassFiles files;

  /** Common names such as {@code get} are asked for by thousands of classes. */
  private final Map<String, Resolved> resolved = new ConcurrentHashMap<>();

  private record Resolved(int version, List<Declaration> declarations) {}

  /** A described method as a class file has it. */
  private record Declaration(
      PoolCatalog.RegisteredMethod method, String declarer, MethodNode node) {
    boolean fits(String owner, String name, String descriptor) {
      // A subtype's own types may stand in its descriptor, so only the owner's must match exactly.
      boolean exact = method.operation.role() == Role.FACADE || owner.equals(declarer);
      return sameArguments(node.desc, descriptor, exact)
          && (!owner.equals(method.owner) || method.operation.matches(name, descriptor));
    }
  }

  MethodMatcher(PoolCatalog catalog, ClassFiles files) {
    this.catalog = catalog;
    this.files = files;
  }

  /** A quick test that is false for nearly every method. */
  boolean mayMatch(String owner, String name) {
    return !declarations(name).isEmpty() || !catalog.confinedTo(owner).isEmpty();
  }

  /** Matches of a method that {@code owner} declares, or with {@code call}, of a call to one. */
  public List<Match> match(String owner, String name, String descriptor, boolean call) {
    if (ClassFiles.isJdk(owner)) {
      return List.of();
    }
    List<Declaration> candidates = declarations(name);
    List<PoolCatalog.RegisteredMethod> confined = catalog.confinedTo(owner);
    if (!confined.isEmpty()) {
      candidates = new ArrayList<>(candidates);
      candidates.addAll(resolve(confined, name));
    }
    List<Match> matches = new ArrayList<>(0);
    PoolCatalog.RegisteredMethod settled = null;
    for (Declaration candidate : candidates) {
      // The nearest declaration that fits decides for its described method.
      if (candidate.method() != settled && candidate.fits(owner, name, descriptor)) {
        settled = candidate.method();
        Match match = relate(candidate, owner, call);
        if (match != null) {
          matches.add(match);
        }
      }
    }
    return matches;
  }

  /** The pools for which writing this field can be a release. */
  public List<PoolCatalog.RegisteredPool> idleFlags(String owner, String field, String descriptor) {
    List<PoolCatalog.RegisteredPool> pools = new ArrayList<>(0);
    for (PoolCatalog.RegisteredPool pool : catalog.withIdleFlag(field)) {
      IdleFlag flag = pool.description.idleWhen();
      if (flag != null
          && descriptor.equals("Z")
          && related(owner, PoolCatalog.internal(flag.owner()))) {
        pools.add(pool);
      }
    }
    return pools;
  }

  /** Whether a pool of this kind is a class rather than an object. */
  boolean isStatic(PoolCatalog.RegisteredPool pool) {
    MethodNode acquire = acquireOf(pool);
    return pool.type.disposable || (acquire != null && (acquire.access & Opcodes.ACC_STATIC) != 0);
  }

  /** Whether the pool hands out objects of this very type. */
  boolean acquires(PoolCatalog.RegisteredPool pool, Type type) {
    MethodNode acquire = acquireOf(pool);
    return acquire != null && Type.getReturnType(acquire.desc).equals(type);
  }

  private @Nullable MethodNode acquireOf(PoolCatalog.RegisteredPool pool) {
    for (PoolCatalog.RegisteredMethod method : pool.methods) {
      if (method.operation.role() == Role.ACQUIRE) {
        for (String type : files.lineage(method.owner)) {
          for (MethodNode declared : files.methodsNamed(type, method.operation.name())) {
            if (method.operation.matches(declared.name, declared.desc)) {
              return declared;
            }
          }
        }
      }
    }
    return null;
  }

  private boolean related(String one, String other) {
    return files.isSubtype(one, other) || files.isSubtype(other, one);
  }

  /** The declarations, in this loader, of the described methods of that name. */
  private List<Declaration> declarations(String name) {
    List<PoolCatalog.RegisteredMethod> named = catalog.named(name);
    if (named.isEmpty()) {
      return List.of();
    }
    int version = named.size() + files.lateClassCount();
    Resolved known = resolved.get(name);
    if (known == null || known.version() != version) {
      known = new Resolved(version, resolve(named, name));
      resolved.put(name, known);
    }
    return known.declarations();
  }

  private List<Declaration> resolve(List<PoolCatalog.RegisteredMethod> methods, String name) {
    List<Declaration> found = new ArrayList<>();
    for (PoolCatalog.RegisteredMethod method : methods) {
      if (!method.operation.matchesName(name)) {
        continue;
      }
      for (String declarer : files.lineage(method.owner)) {
        for (MethodNode declared : files.methodsNamed(declarer, name)) {
          if (method.operation.matches(name, declared.desc)) {
            found.add(new Declaration(method, declarer, declared));
          }
        }
      }
    }
    return found;
  }

  private @Nullable Match relate(Declaration declaration, String owner, boolean call) {
    String declarer = declaration.declarer();
    int access = declaration.node().access;
    boolean isAbstract = (access & Opcodes.ACC_ABSTRACT) != 0;
    if (files.isSubtype(owner, declarer)) {
      boolean hasCode = !isAbstract && (access & Opcodes.ACC_NATIVE) == 0;
      return new Match(declaration.method(), declarer, isAbstract, hasCode);
    }
    boolean mayReach = call && files.isSubtype(declarer, owner);
    return mayReach ? new Match(declaration.method(), declarer, isAbstract, false) : null;
  }

  /** Unless {@code exact}, any two object types agree, as they do in an override of a generic. */
  private static boolean sameArguments(String declared, String other, boolean exact) {
    if (declared.regionMatches(0, other, 0, declared.indexOf(')') + 1)) {
      return true;
    }
    if (exact || Type.getArgumentCount(declared) != Type.getArgumentCount(other)) {
      return false;
    }
    Type[] expected = Type.getArgumentTypes(declared);
    Type[] actual = Type.getArgumentTypes(other);
    boolean same = true;
    for (int i = 0; same && i < expected.length; i++) {
      same = expected[i].equals(actual[i]) || (isObject(expected[i]) && isObject(actual[i]));
    }
    return same;
  }

  public static boolean isObject(Type type) {
    return type.getSort() == Type.OBJECT || type.getSort() == Type.ARRAY;
  }
}
