package dev.lifeguard.agent.describe;

import java.lang.reflect.Method;
import org.jspecify.annotations.Nullable;

/**
 * Tells a user how to change the size of one of a library's pools. The first of a library's rules
 * that applies to a pool is used. {@code ResizeIT} compiles and runs the code that each rule gives.
 *
 * @param maker the library class that made the pool for the game; or, for a pool that the game made
 *     itself, the described pool class
 * @param instructions sentences with code in backticks. Reports replace {@code {n}} with the size
 *     and {@code {type}} with the pooled class
 * @param typePrefix how the name of the pooled class must start
 * @param requiredMethod a method that the pool must have, for not all versions do; or null
 * @param libraryOnly it applies only if no line of the game's had a part in making the pool
 * @param capPerKey the cap holds for each of several keys
 */
public record ResizeRule(
    String maker,
    String instructions,
    String typePrefix,
    @Nullable String requiredMethod,
    boolean libraryOnly,
    boolean capPerKey) {

  static final String CAP = "Cap it at {n} idle objects";
  static final String CAP_AND_PREWARM = CAP + " and prewarm {n}";
  static final String CAP_EACH_KEY = CAP + " of a type, and prewarm no more than that in all";
  static final String THEN_FREE_NEW = ", then `free(new {type}())` {n} times while loading.";

  static ResizeRule of(String maker, String instructions) {
    return new ResizeRule(maker, instructions, "", null, false, false);
  }

  ResizeRule forTypesIn(String prefix) {
    return new ResizeRule(maker, instructions, prefix, requiredMethod, libraryOnly, capPerKey);
  }

  ResizeRule ifPoolHas(String method) {
    return new ResizeRule(maker, instructions, typePrefix, method, libraryOnly, capPerKey);
  }

  ResizeRule ifMadeByLibraryAlone() {
    return new ResizeRule(maker, instructions, typePrefix, requiredMethod, true, capPerKey);
  }

  ResizeRule perKey() {
    return new ResizeRule(maker, instructions, typePrefix, requiredMethod, libraryOnly, true);
  }

  /** {@code poolClass} is the described class, or null if it has been unloaded. */
  public boolean appliesTo(
      String madeBy, String type, boolean madeByLibraryAlone, @Nullable Class<?> poolClass) {
    return maker.equals(madeBy)
        && type.startsWith(typePrefix)
        && (madeByLibraryAlone || !libraryOnly)
        && (requiredMethod == null || (poolClass != null && hasRequiredMethod(poolClass)));
  }

  private boolean hasRequiredMethod(Class<?> poolClass) {
    try {
      for (Method method : poolClass.getMethods()) {
        if (method.getName().equals(requiredMethod)) {
          return true;
        }
      }
      return false;
    } catch (LinkageError incompleteLibrary) {
      return false;
    }
  }
}
