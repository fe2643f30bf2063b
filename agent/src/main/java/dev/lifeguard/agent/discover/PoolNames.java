package dev.lifeguard.agent.discover;

import java.util.Locale;
import java.util.Set;

/** Recognises the words that people use in the names of pools, their methods and their fields. */
final class PoolNames {
  private static final Set<String> POOLING =
      Set.of(
          "pool",
          "pools",
          "pooled",
          "pooler",
          "recycle",
          "recycled",
          "recycler",
          "recyclable",
          "reuse",
          "reused",
          "reusable",
          "freelist");
  private static final Set<String> ACQUIRING =
      Set.of("obtain", "acquire", "borrow", "alloc", "allocate", "rent", "lease", "checkout");
  private static final Set<String> RELEASING =
      Set.of(
          "free",
          "release",
          "recycle",
          "reclaim",
          "despawn",
          "dealloc",
          "deallocate",
          "giveback",
          "checkin");
  private static final Set<String> IDLE =
      Set.of("free", "freed", "idle", "spare", "spares", "unused", "inactive", "available", "dead");

  private PoolNames() {}

  /** Whether a class is named as a pool. Its package and its outer classes do not count. */
  static boolean isPoolClass(String internalName) {
    return hasWord(simpleName(internalName), POOLING);
  }

  /** Whether the name says that the class is a pool and nothing else. */
  static boolean isOnlyAPool(String internalName) {
    String name = simpleName(internalName);
    return name.endsWith("Pool") || name.endsWith("Pools") || name.endsWith("Recycler");
  }

  static boolean isAcquire(String method) {
    return hasWord(method, ACQUIRING) || hasWord(method, POOLING);
  }

  static boolean isRelease(String method) {
    return hasWord(method, RELEASING) || hasWord(method, POOLING);
  }

  static boolean isStoreOfIdleObjects(String field) {
    return hasWord(field, IDLE) || hasWord(field, POOLING);
  }

  /** A looser test, which only decides what is suggested: any part of the name may match. */
  static boolean hintsAtPooling(String name) {
    String lower = name.toLowerCase(Locale.ROOT);
    return lower.contains("pool") || lower.contains("recycl") || lower.contains("reus");
  }

  private static String simpleName(String internalName) {
    String name = internalName.replace("$Companion", "");
    return name.substring(Math.max(name.lastIndexOf('/'), name.lastIndexOf('$')) + 1);
  }

  /** Splits at camel case and at what is no letter. Two words in a row count as one too. */
  private static boolean hasWord(String name, Set<String> words) {
    String previous = "";
    int start = 0;
    for (int end = 1; end <= name.length(); end++) {
      if (end == name.length() || startsWord(name, end)) {
        String word = name.substring(start, end).toLowerCase(Locale.ROOT);
        if (words.contains(word) || words.contains(previous + word)) {
          return true;
        }
        previous = word;
        start = end;
      }
    }
    return false;
  }

  private static boolean startsWord(String name, int at) {
    char before = name.charAt(at - 1);
    char letter = name.charAt(at);
    boolean lowerFollows = at + 1 < name.length() && Character.isLowerCase(name.charAt(at + 1));
    return !Character.isLetter(before)
        || !Character.isLetter(letter)
        || (Character.isUpperCase(letter) && (Character.isLowerCase(before) || lowerFollows));
  }
}
