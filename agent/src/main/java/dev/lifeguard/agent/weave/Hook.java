package dev.lifeguard.agent.weave;

import dev.lifeguard.agent.describe.Operation;
import dev.lifeguard.agent.describe.Role;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.MethodNode;

/**
 * The call to the ledger that is woven into one method, with the description's defaults resolved.
 *
 * @param forwards for an acquire: it calls another, and counts only what that one did not
 * @param type the woven id of the pool's type
 * @param subject an argument's index, {@link Operation#THIS}, {@link #RETURNED} or {@link #NONE}
 */
record Hook(Role role, boolean forwards, int type, Pool pool, int subject) {
  static final int RETURNED = -3;
  static final int NONE = -4;

  /** Where the pool is found. */
  enum Pool {
    THIS,
    CLASS,
    OF_OBJECT
  }

  private static final Set<String> CONTAINERS =
      Set.of(
          "Array",
          "Seq",
          "Bag",
          "ImmutableBag",
          "Iterable",
          "Collection",
          "List",
          "ArrayList",
          "LinkedList",
          "Set",
          "HashSet",
          "LinkedHashSet",
          "Queue",
          "Deque",
          "ArrayDeque",
          "Vector",
          "Stack",
          "CopyOnWriteArrayList");

  /** Returns null if the method's signature does not allow what its description says. */
  static @Nullable Hook of(
      Match match, MethodNode method, MethodMatcher matcher, boolean forwards, int type) {
    Operation operation = match.method().operation;
    boolean isStatic = (method.access & Opcodes.ACC_STATIC) != 0;
    boolean staticPool = matcher.isStatic(match.pool());
    boolean inPool = operation.owner().equals(match.pool().description.poolClass());
    Type[] arguments = Type.getArgumentTypes(method.desc);
    boolean returnsObject = MethodMatcher.isObject(Type.getReturnType(method.desc));

    Role role = operation.role();
    int subject = operation.subject();
    if (role == Role.ACQUIRE
        || (role == Role.CREATE && returnsObject && subject == Operation.AUTO)) {
      subject = returnsObject ? RETURNED : NONE;
    } else if (subject == Operation.AUTO) {
      subject = lastObject(arguments);
      if (role == Role.RELEASE
          && subject != NONE
          && isContainer(arguments[subject], match, matcher)) {
        role = Role.RELEASE_EACH;
      } else if (role == Role.RELEASE && subject == NONE) {
        boolean all = arguments.length == 0 && (isStatic || (inPool && !staticPool));
        role = all ? Role.RELEASE_ALL : role;
        subject = all ? NONE : Operation.THIS;
      }
    }
    boolean usable =
        subject >= 0
            ? subject < arguments.length && MethodMatcher.isObject(arguments[subject])
            : subject != NONE && !(subject == Operation.THIS && isStatic);
    if (!usable && needsSubject(role)) {
      return null;
    }

    Pool pool = Pool.OF_OBJECT;
    if (role == Role.ACQUIRE) {
      pool = isStatic ? Pool.CLASS : Pool.THIS;
    } else if (inPool && staticPool && (isStatic || role != Role.RELEASE)) {
      pool = Pool.CLASS;
    } else if (inPool && !staticPool && !isStatic && subject != Operation.THIS) {
      pool = Pool.THIS;
    }
    if (pool == Pool.OF_OBJECT && (role == Role.RELEASE_EACH || role == Role.RELEASE_ALL)) {
      return null;
    }
    return new Hook(role, forwards, type, pool, usable ? subject : NONE);
  }

  /** Whether its advice takes the caller's site, rather than leaving it to the method. */
  boolean takesSite() {
    return role == Role.RELEASE || (role == Role.ACQUIRE && !forwards);
  }

  private static boolean needsSubject(Role role) {
    return switch (role) {
      case ACQUIRE, RELEASE, RELEASE_EACH, CREATE, ROUTE, ROUTE_EACH, RELEASE_OR_DROP -> true;
      default -> false;
    };
  }

  private static int lastObject(Type[] arguments) {
    for (int i = arguments.length - 1; i >= 0; i--) {
      if (MethodMatcher.isObject(arguments[i])) {
        return i;
      }
    }
    return NONE;
  }

  /** A pool of lists or arrays takes back the container itself. */
  private static boolean isContainer(Type argument, Match match, MethodMatcher matcher) {
    return isContainer(argument) && !matcher.acquires(match.pool(), argument);
  }

  /** Whether it is an array of objects or a well-known kind of collection. */
  static boolean isContainer(Type argument) {
    String name = argument.getInternalName();
    return argument.getSort() == Type.ARRAY
        ? argument.getDimensions() > 1 || MethodMatcher.isObject(argument.getElementType())
        : CONTAINERS.contains(name.substring(name.lastIndexOf('/') + 1));
  }
}
