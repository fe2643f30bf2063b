package dev.lifeguard.agent.weave;

import dev.lifeguard.agent.catalog.PoolCatalog;
import dev.lifeguard.agent.catalog.PoolCatalog.RegisteredMethod;
import dev.lifeguard.agent.catalog.PoolCatalog.RegisteredPool;
import dev.lifeguard.agent.describe.Operation;
import dev.lifeguard.agent.describe.Role;
import dev.lifeguard.agent.discover.PassedObjects;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Finds the methods by which a library wraps another's pool, and adds them as facades. Such a
 * method returns what it acquires, or releases what it is given. A library's own use of a pool does
 * neither, and stays the library's.
 */
final class LibraryWrappers {
  private final PoolCatalog catalog;
  private final Set<Operation> acquiring = ConcurrentHashMap.newKeySet();
  private final Set<Operation> releasing = ConcurrentHashMap.newKeySet();

  /** Classes may call each other in a cycle. */
  private final Set<String> beingRead = ConcurrentHashMap.newKeySet();

  LibraryWrappers(PoolCatalog catalog) {
    this.catalog = catalog;
  }

  void addFrom(ClassReader reader, ClassFiles files) {
    String name = reader.getClassName();
    if (beingRead.add(name)) {
      try {
        if (callsPool(reader, files)) {
          ClassNode type = new ClassNode();
          reader.accept(type, ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
          addWrappers(type, files);
        }
      } finally {
        beingRead.remove(name);
      }
    }
  }

  /** It first reads the classes that may be wrappers further in. */
  private boolean callsPool(ClassReader reader, ClassFiles files) {
    RawClass raw = new RawClass(reader);
    if (reader.getSuperName() != null) {
      files.lineage(reader.getSuperName());
    }
    BitSet calls = raw.calls();
    for (int i = calls.nextSetBit(0); i >= 0; i = calls.nextSetBit(i + 1)) {
      if (raw.ownerIsNamedLikePool(i) && !beingRead.contains(raw.owner(i))) {
        files.lineage(raw.owner(i));
      }
    }
    calls.and(raw.referencesTo(catalog.names));
    for (int i = calls.nextSetBit(0); i >= 0; i = calls.nextSetBit(i + 1)) {
      if (poolMethod(
              reader.getClassName(),
              reader.getSuperName(),
              raw.owner(i),
              raw.name(i),
              raw.descriptor(i),
              files)
          != null) {
        return true;
      }
    }
    return false;
  }

  /** One wrapper may call another of its class, so this repeats until it finds no more. */
  private void addWrappers(ClassNode type, ClassFiles files) {
    List<MethodNode> left = type.methods;
    left.removeIf(method -> method.name.startsWith("<") || isPoolsOwn(type, method, files));
    for (int before = -1; left.size() != before; ) {
      before = left.size();
      left.removeIf(method -> addIfWrapper(type, method, files));
    }
  }

  private boolean addIfWrapper(ClassNode type, MethodNode method, ClassFiles files) {
    for (AbstractInsnNode instruction : method.instructions) {
      if (instruction instanceof MethodInsnNode call) {
        RegisteredMethod callee =
            poolMethod(type.name, type.superName, call.owner, call.name, call.desc, files);
        boolean acquires = callee != null && acquires(callee.operation);
        if (callee != null
            && (acquires
                ? PassedObjects.onlyReturnsResultOf(type.name, method, call)
                : PassedObjects.passesOwnArgumentTo(type.name, method, call))) {
          add(callee.pool, type, method, acquires);
          return true;
        }
      }
    }
    return false;
  }

  private void add(RegisteredPool pool, ClassNode type, MethodNode method, boolean acquires) {
    Operation facade =
        new Operation(
            Role.FACADE, type.name.replace('/', '.'), method.name, method.desc, Operation.AUTO);
    (acquires ? acquiring : releasing).add(facade);
    catalog.addFacades(pool, List.of(facade));
  }

  private boolean isPoolsOwn(ClassNode type, MethodNode method, ClassFiles files) {
    RegisteredMethod own =
        poolMethod(type.name, type.superName, type.name, method.name, method.desc, files);
    return own != null && own.operation.role() != Role.FACADE;
  }

  /** The acquire, release or wrapper that a call from the class {@code caller} reaches, or null. */
  private @Nullable RegisteredMethod poolMethod(
      String caller,
      String callersSuperclass,
      String owner,
      String name,
      String descriptor,
      ClassFiles files) {
    for (RegisteredMethod method : catalog.named(name)) {
      // Asking for the supertypes of a class that is being read would read it again.
      String known = owner.equals(caller) ? callersSuperclass : owner;
      if ((acquires(method.operation) || releases(method.operation))
          && method.operation.matches(name, descriptor)
          && (owner.equals(method.owner) || files.isSubtype(known, method.owner))) {
        return method;
      }
    }
    return null;
  }

  private boolean acquires(Operation operation) {
    return operation.role() == Role.ACQUIRE
        || (operation.role() == Role.FACADE && operation.name().equals("obtain"))
        || isIn(acquiring, operation);
  }

  private boolean releases(Operation operation) {
    return operation.role() == Role.RELEASE
        || operation.role() == Role.ROUTE
        || isIn(releasing, operation);
  }

  /** The first hash of a record costs a game 17 ms, and most games have no wrapper. */
  private static boolean isIn(Set<Operation> wrappers, Operation operation) {
    return !wrappers.isEmpty() && wrappers.contains(operation);
  }
}
