package dev.lifeguard.agent.ledger.objects;

import dev.lifeguard.agent.ledger.base.UnsafeFields;
import dev.lifeguard.agent.ledger.base.WeakIdentityKey;
import dev.lifeguard.agent.ledger.base.WeakIdentityTable;
import jdk.internal.vm.annotation.ForceInline;
import org.jspecify.annotations.Nullable;

/**
 * The record of one class of pooled objects: its name, and the offset of the added field that holds
 * each object's state, if it has one.
 */
public final class PooledClass extends WeakIdentityKey {
  /** The field that the weaver adds to classes known to be pooled. It only caches the table. */
  public static final String STATE_FIELD = "lifeguard$entry";

  private static final WeakIdentityTable<PooledClass> ALL = new WeakIdentityTable<>(false);

  private static final ClassLoader SYSTEM_LOADER = ClassLoader.getSystemClassLoader();

  /** The class of no object. */
  public static final PooledClass NONE = new PooledClass(Void.class);

  public final String name;
  public final long stateField;

  private PooledClass(Class<?> type) {
    super(type);
    name = type.getName();
    stateField = type.isArray() ? UnsafeFields.NONE : UnsafeFields.offsetOf(type, STATE_FIELD);
  }

  /** Returns null if no pool has had an object of this class. */
  public static @Nullable PooledClass ifPooled(Class<?> type) {
    return ALL.find(type);
  }

  public static PooledClass of(Object object) {
    Class<?> type = object.getClass();
    PooledClass pooledClass = ALL.find(type);
    return pooledClass != null ? pooledClass : ALL.add(type, new PooledClass(type));
  }

  /** The state of an object of this class, or null if it has none. */
  @ForceInline
  public @Nullable ObjectState find(Object object) {
    return ObjectStates.find(object, stateField);
  }

  /** Whether the class stays loaded for as long as the JVM runs, whoever holds it. */
  public boolean isPermanent() {
    return get() instanceof Class<?> type
        && !type.isHidden()
        && (type.getClassLoader() == null || type.getClassLoader() == SYSTEM_LOADER);
  }
}
