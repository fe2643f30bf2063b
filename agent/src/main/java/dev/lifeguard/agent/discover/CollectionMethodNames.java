package dev.lifeguard.agent.discover;

/**
 * Classifies the methods of collections and factories by name. Hand-written collections use the
 * same few names as the JDK's.
 */
final class CollectionMethodNames {
  private static final String[] TAKES = {"remove", "poll", "pop", "take", "dequeue", "pull"};
  private static final String[] PUTS = {"add", "push", "offer", "put", "enqueue", "insert"};
  private static final String[] PEEKS = {"get", "peek", "first", "last", "next", "element", "top"};
  private static final String[] MAKES = {
    "new", "create", "make", "alloc", "allocate", "construct", "instantiate", "clone", "cpy"
  };
  private static final String[] FACTORY_TYPES = {
    "Factory",
    "Supplier",
    "Provider",
    "Creator",
    "Allocator",
    "Function",
    "Function0",
    "Function1",
    "Callable",
    "Prov",
    "Instantiator"
  };

  private CollectionMethodNames() {}

  static boolean takes(String method) {
    return startsWithAny(method, TAKES);
  }

  static boolean puts(String method) {
    return startsWithAny(method, PUTS);
  }

  static boolean peeks(String method) {
    return startsWithAny(method, PEEKS);
  }

  static boolean measures(String member) {
    return switch (member) {
      case "size", "getSize", "count", "getCount", "length", "remainingCapacity" -> true;
      case "isEmpty", "empty", "notEmpty", "isFull", "any", "hasNext", "getLastIndex" -> true;
      default -> false;
    };
  }

  static boolean makes(String owner, String method) {
    for (String maker : FACTORY_TYPES) {
      if (owner.endsWith(maker)) {
        return true;
      }
    }
    return startsWithAny(method, MAKES) || method.endsWith("ElseGet");
  }

  /** Whether objects of this type have an identity worth following. */
  static boolean isPoolable(String descriptor) {
    if (descriptor.startsWith("Ljava/lang/")) {
      return descriptor.equals("Ljava/lang/Object;")
          || descriptor.startsWith("Ljava/lang/StringBu");
    }
    return (descriptor.charAt(0) == 'L' || descriptor.charAt(0) == '[')
        && !descriptor.startsWith("Ljava/math/")
        && !descriptor.startsWith("Ljava/util/Optional");
  }

  private static boolean startsWithAny(String name, String[] words) {
    for (String word : words) {
      if (name.startsWith(word)
          && (name.length() == word.length()
              || !Character.isLowerCase(name.charAt(word.length())))) {
        return true;
      }
    }
    return false;
  }
}
