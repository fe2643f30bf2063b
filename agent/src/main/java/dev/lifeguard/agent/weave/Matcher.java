package dev.lifeguard.agent.weave;

import dev.lifeguard.agent.describe.PoolDescription.IdleFlag;
import dev.lifeguard.agent.describe.Role;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.MethodNode;

/** Says which described methods a method or a call stands for, as one class loader sees them. */
final class Matcher {
  final Catalog catalog;
  final ClassFiles files;

  Matcher(Catalog catalog, ClassFiles files) {
    this.catalog = catalog;
    this.files = files;
  }

  /** A quick test that is false for nearly every method. */
  boolean mayMatch(String owner, String name) {
    return !catalog.named(name).isEmpty() || !catalog.patternsIn(owner).isEmpty();
  }

  /** Matches of a method that {@code owner} declares, or with {@code call}, of a call to one. */
  List<Match> match(String owner, String name, String descriptor, boolean call) {
    List<Catalog.Method> named = catalog.named(name);
    List<Catalog.Method> patterns = catalog.patternsIn(owner);
    if ((named.isEmpty() && patterns.isEmpty()) || ClassFiles.isJdk(owner)) {
      return List.of();
    }
    List<Match> matches = new ArrayList<>(1);
    for (List<Catalog.Method> candidates : List.of(named, patterns)) {
      for (Catalog.Method method : candidates) {
        Match match = match(method, owner, name, descriptor, call);
        if (match != null) {
          matches.add(match);
        }
      }
    }
    return matches;
  }

  /** The pools for which writing this field can be a release. */
  List<Catalog.Known> idleFlags(String owner, String field, String descriptor) {
    List<Catalog.Known> pools = new ArrayList<>(0);
    for (Catalog.Known pool : catalog.withIdleFlag(field)) {
      IdleFlag flag = pool.description.idleWhen();
      if (flag != null
          && descriptor.equals("Z")
          && related(owner, Catalog.internal(flag.owner()))) {
        pools.add(pool);
      }
    }
    return pools;
  }

  /** Whether a pool of this kind is a class rather than an object. */
  boolean isStatic(Catalog.Known pool) {
    MethodNode acquire = acquireOf(pool);
    return acquire != null && (acquire.access & Opcodes.ACC_STATIC) != 0;
  }

  /** Whether the pool hands out objects of this very type. */
  boolean acquires(Catalog.Known pool, Type type) {
    MethodNode acquire = acquireOf(pool);
    return acquire != null && Type.getReturnType(acquire.desc).equals(type);
  }

  private @Nullable MethodNode acquireOf(Catalog.Known pool) {
    for (Catalog.Method method : pool.methods) {
      if (method.operation.role() == Role.ACQUIRE) {
        for (String type : files.lineage(method.owner)) {
          for (MethodNode declared : files.methodsOf(type)) {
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

  private @Nullable Match match(
      Catalog.Method method, String owner, String name, String descriptor, boolean call) {
    if (name.equals("<init>") && !owner.equals(method.owner)) {
      return null;
    }
    // A subtype's own types may stand in its descriptor, so only the owner's is held to the letter.
    if (owner.equals(method.owner) && !method.operation.matches(name, descriptor)) {
      return null;
    }
    boolean exact = method.operation.role() == Role.FACADE;
    for (String declarer : files.lineage(method.owner)) {
      for (MethodNode declared : files.methodsOf(declarer)) {
        if (declared.name.equals(name)
            && method.operation.matches(name, declared.desc)
            && sameArguments(declared.desc, descriptor, exact || owner.equals(declarer))) {
          boolean isAbstract = (declared.access & Opcodes.ACC_ABSTRACT) != 0;
          if (files.isSubtype(owner, declarer)) {
            boolean hasCode = (declared.access & Opcodes.ACC_NATIVE) == 0;
            return new Match(method, declarer, isAbstract, hasCode && !isAbstract);
          }
          boolean mayReach = call && files.isSubtype(declarer, owner);
          return mayReach ? new Match(method, declarer, isAbstract, false) : null;
        }
      }
    }
    return null;
  }

  /** Unless {@code exact}, any two object types agree, as they do in an override of a generic. */
  private static boolean sameArguments(String declared, String other, boolean exact) {
    if (declared.regionMatches(0, other, 0, declared.indexOf(')') + 1)) {
      return true;
    }
    Type[] expected = Type.getArgumentTypes(declared);
    Type[] actual = Type.getArgumentTypes(other);
    boolean same = !exact && expected.length == actual.length;
    for (int i = 0; same && i < expected.length; i++) {
      same = expected[i].equals(actual[i]) || (isObject(expected[i]) && isObject(actual[i]));
    }
    return same;
  }

  static boolean isObject(Type type) {
    return type.getSort() == Type.OBJECT || type.getSort() == Type.ARRAY;
  }
}
