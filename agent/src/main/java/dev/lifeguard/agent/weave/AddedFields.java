package dev.lifeguard.agent.weave;

import dev.lifeguard.agent.jdk.JdkInternal;
import dev.lifeguard.agent.ledger.objects.PooledClass;
import dev.lifeguard.agent.ledger.strict.Quarantine;
import dev.lifeguard.agent.ledger.strict.ShadowEncoding;
import java.util.AbstractMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/**
 * Hides the fields that the weaver adds from the game's reflection.
 *
 * <p>The JDK has a map from a class to the fields that reflection leaves out. Entering the game's
 * classes there would keep their loaders alive, and would come too late for a static initialiser.
 * So the map is replaced with one that gives the names of our fields for every class of the game.
 */
public final class AddedFields {
  /** With these flags, the default serial version UID would stay even if the field showed. */
  public static final int ACCESS =
      Opcodes.ACC_PRIVATE | Opcodes.ACC_TRANSIENT | Opcodes.ACC_SYNTHETIC;

  private static final Set<String> NAMES =
      Set.of(
          PooledClass.STATE_FIELD,
          ShadowEncoding.FIELD,
          ShadowEncoding.SUMMARY_FIELD,
          Quarantine.FIELD);

  /** When it is initialised, each of these replaces the map with a copy that has its own entry. */
  private static final List<String> CLASSES_THAT_COPY_THE_MAP =
      List.of(
          "java.lang.invoke.MethodHandles$Lookup",
          "jdk.internal.reflect.ConstantPool",
          "jdk.internal.reflect.UnsafeStaticFieldAccessorImpl");

  private static volatile boolean hidden;

  private AddedFields() {}

  /** False if this JDK has no such map. A field would then show, so none may be added. */
  public static boolean areHidden() {
    return hidden;
  }

  /** It lasts as long as the JVM, like the fields. */
  static synchronized void hide() {
    if (hidden) {
      return;
    }
    for (String name : CLASSES_THAT_COPY_THE_MAP) {
      try {
        Class.forName(name, true, null);
      } catch (ClassNotFoundException removedFromThisJdk) {
        // Then it copies nothing.
      }
    }
    if (JdkInternal.FIELD_FILTERS.get(null) instanceof Map<?, ?> jdkFilters) {
      JdkInternal.FIELD_FILTERS.set(null, new Filters(jdkFilters));
      hidden = true;
    }
  }

  private static final class Filters extends AbstractMap<Object, Object> {
    private final Map<Object, Object> ofJdk;

    Filters(Map<?, ?> jdkFilters) {
      ofJdk = Map.copyOf(jdkFilters);
    }

    @Override
    public @Nullable Object get(@Nullable Object key) {
      Object own = key == null ? null : ofJdk.get(key);
      // The JDK refuses to enter one of its classes that seems to have an entry already.
      return own == null && key instanceof Class<?> type && !isInJdkModule(type) ? NAMES : own;
    }

    @Override
    public Set<Entry<Object, Object>> entrySet() {
      return ofJdk.entrySet();
    }

    /** Asking for the class loader would fail under a security manager. */
    private static boolean isInJdkModule(Class<?> type) {
      String module = type.getModule().getName();
      return module != null && (module.startsWith("java.") || module.startsWith("jdk."));
    }
  }
}
