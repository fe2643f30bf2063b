package dev.lifeguard.agent.jdk;

import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.util.Arrays;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Makes {@code java.util.Arrays.useLegacyMergeSort} take effect whenever the game sets it. Games
 * set it so that an inconsistent comparator does not throw.
 *
 * <p>The JDK reads it once, at the first sort of objects, and we cannot avoid causing one: JFR
 * sorts, and so does a recent JDK when Byte Buddy reads an annotation.
 */
public final class LegacySortSetting {
  private static final String KEY = "java.util.Arrays.useLegacyMergeSort";

  private LegacySortSetting() {}

  /** Call it before {@code main}, while no other thread changes the system properties. */
  public static void followSystemProperty(Instrumentation instrumentation) {
    Properties properties = System.getProperties();
    if (JdkInternal.PROPERTIES_MAP.get(properties) instanceof Map<?, ?> entries
        && JdkInternal.LEGACY_MERGE_SORT.isPresent()) {
      JdkInternal.PROPERTIES_MAP.set(properties, new ObservedMap(entries, instrumentation));
    }
  }

  /** Replaces the map inside the system properties, where the game cannot see it. */
  private static final class ObservedMap extends ConcurrentHashMap<Object, Object> {
    private static final long serialVersionUID = 1;

    private final transient Instrumentation instrumentation;

    ObservedMap(Map<?, ?> entries, Instrumentation instrumentation) {
      super(entries);
      this.instrumentation = instrumentation;
    }

    @Override
    public @Nullable Object put(Object key, Object value) {
      Object previous = super.put(key, value);
      if (KEY.equals(key) && value instanceof String setting) {
        JdkInternal.LEGACY_MERGE_SORT.setStaticFinal(Boolean.parseBoolean(setting));
        discardCompiledSorts();
      }
      return previous;
    }

    /** Compiled code has the old value as a constant, until its class is retransformed. */
    private void discardCompiledSorts() {
      try {
        instrumentation.retransformClasses(Arrays.class);
      } catch (UnmodifiableClassException | RuntimeException | LinkageError refused) {
        // The setting still takes effect, unless a sort has been compiled already.
      }
    }
  }
}
