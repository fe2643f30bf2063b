package dev.lifeguard.agent.discover;

import dev.lifeguard.agent.describe.PoolDescription;
import dev.lifeguard.agent.describe.Role;
import dev.lifeguard.agent.describe.Trait;
import dev.lifeguard.agent.discover.PossiblePoolFinder.PossiblePool;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * Suggests a class whose code discovery cannot follow, such as a lock-free list, if it is named as
 * a pool and has a pair of methods that are named and typed as an acquire and a release.
 */
final class NamedPoolFinder {
  private static final int NOT_CALLABLE =
      Opcodes.ACC_PRIVATE | Opcodes.ACC_SYNTHETIC | Opcodes.ACC_ABSTRACT;

  private NamedPoolFinder() {}

  static @Nullable PossiblePool find(Nest nest) {
    List<NestMethod> methods =
        PoolNames.isPoolClass(nest.home.name) ? nest.ownMethods() : List.of();
    PossiblePool named =
        find(nest, methods, NamedPoolFinder::isAcquire, NamedPoolFinder::isRelease);
    // If the names of the class and of its release are clear, the acquire may have any name.
    return named != null || !PoolNames.isOnlyAPool(nest.home.name)
        ? named
        : find(
            nest,
            methods,
            method -> handsOut(method) && !CollectionMethodNames.makes("", method.node.name),
            method -> isRelease(method) && PoolNames.isRelease(method.node.name));
  }

  private static @Nullable PossiblePool find(
      Nest nest,
      List<NestMethod> methods,
      Predicate<NestMethod> isAcquire,
      Predicate<NestMethod> isRelease) {
    for (NestMethod acquire : methods) {
      for (NestMethod release : isAcquire.test(acquire) ? methods : List.<NestMethod>of()) {
        Type[] parameters = Type.getArgumentTypes(release.node.desc);
        int last = parameters.length - 1;
        if (last >= 0
            && parameters[last].getDescriptor().equals(acquire.returnType())
            && release != acquire
            && isRelease.test(release)) {
          PoolDescription pool =
              PoolDescription.of(nest.home.name.replace('/', '.'))
                  .is(Trait.KEYED)
                  .with(Role.ACQUIRE, acquire.asOperationName())
                  .with(Role.RELEASE, release.asOperationName(), last)
                  .withholdVerdicts("its code is not understood")
                  .build();
          return new PossiblePool(pool, "It is named as a pool, but its code is not understood.");
        }
      }
    }
    return null;
  }

  private static boolean isAcquire(NestMethod method) {
    String name = method.node.name;
    return handsOut(method)
        && (PoolNames.isAcquire(name) || CollectionMethodNames.takes(name) || name.equals("get"));
  }

  private static boolean handsOut(NestMethod method) {
    return !method.is(NOT_CALLABLE) && CollectionMethodNames.isPoolable(method.returnType());
  }

  /** A release that only returns belongs to a stand-in, which pools nothing. */
  private static boolean isRelease(NestMethod method) {
    String name = method.node.name;
    return !method.is(NOT_CALLABLE)
        && method.node.instructions.size() > 1
        && !method.isInitialiser()
        && (PoolNames.isRelease(name) || CollectionMethodNames.puts(name));
  }
}
