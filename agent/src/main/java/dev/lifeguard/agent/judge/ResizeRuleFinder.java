package dev.lifeguard.agent.judge;

import dev.lifeguard.agent.describe.ResizeRule;
import java.lang.ref.WeakReference;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Finds the library's rule for resizing one reported pool. Choosing may load classes, so it waits
 * until the pool is first published, which is off the game's threads.
 */
public final class ResizeRuleFinder {
  private final PoolCreationSite made;
  private final String type;
  private final WeakReference<@Nullable Class<?>> concreteClass;
  private boolean searched;
  private @Nullable ResizeRule found;

  ResizeRuleFinder(PoolCreationSite made, String type, @Nullable Object pool) {
    this.made = made;
    this.type = type;
    concreteClass = new WeakReference<>(pool == null ? null : pool.getClass());
  }

  /** Null if the library has no rule for this pool. */
  public @Nullable ResizeRule rule() {
    if (!searched) {
      searched = true;
      found = search();
    }
    return found;
  }

  private @Nullable ResizeRule search() {
    String described = made.registered.description.poolClass();
    Class<?> poolClass = concreteClass.get();
    while (poolClass != null && !poolClass.getName().equals(described)) {
      poolClass = poolClass.getSuperclass();
    }
    String maker = Objects.requireNonNullElse(made.madeBy, described);
    boolean libraryAlone = made.site != null && made.site.library();
    for (ResizeRule rule : made.registered.library.resizeRules()) {
      if (rule.appliesTo(maker, type, libraryAlone, poolClass)) {
        return rule;
      }
    }
    return null;
  }
}
