package dev.lifeguard.agent.ledger.strict;

import static dev.lifeguard.agent.ledger.base.UnsafeFields.UNSAFE;

import dev.lifeguard.agent.ledger.base.UnsafeFields;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.security.AccessController;
import java.security.PrivilegedActionException;
import java.security.PrivilegedExceptionAction;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Holds the objects that the {@link Quarantine} has set aside from one pool, in a queue for each
 * key. Only the pool refers to it, because the objects in it often refer to their pool, which
 * anything else would then keep alive.
 */
final class PoolQuarantine {
  private static final int MAX_KEYS = 256;
  private static final Object NO_KEY = new Object();

  private static final ClassValue<PoolQuarantine> OF_STATIC_POOLS =
      new ClassValue<>() {
        @Override
        protected PoolQuarantine computeValue(Class<?> type) {
          return new PoolQuarantine(type);
        }
      };

  private static final ClassValue<Long> OFFSETS =
      new ClassValue<>() {
        @Override
        protected Long computeValue(Class<?> type) {
          return UnsafeFields.offsetOf(type, Quarantine.FIELD);
        }
      };

  private final Object pool;
  private final Map<Object, QuarantineQueue> queues = new ConcurrentHashMap<>();
  private final Map<String, MethodHandle> methods = new ConcurrentHashMap<>();

  /** Whether the pool's caller makes an object when it gets none; null until that is known. */
  @Nullable Boolean callerCreates;

  /** Its methods cannot be reached, as in a module that is not open. */
  boolean closed;

  private PoolQuarantine(Object pool) {
    this.pool = pool;
  }

  /** Returns null if the pool's class was loaded too early to be given the field. */
  static @Nullable PoolQuarantine of(Object pool) {
    if (pool instanceof Class<?> type) {
      return OF_STATIC_POOLS.get(type);
    }
    long offset = OFFSETS.get(pool.getClass());
    while (offset != UnsafeFields.NONE) {
      Object known = UNSAFE.getReferenceAcquire(pool, offset);
      // A clone carries the quarantine of its original.
      if (known instanceof PoolQuarantine poolQuarantine && poolQuarantine.pool == pool) {
        return poolQuarantine;
      }
      UNSAFE.compareAndSetReference(pool, offset, known, new PoolQuarantine(pool));
    }
    return null;
  }

  /** Returns null if keys of this class cannot be compared without running the game's code. */
  @Nullable QuarantineQueue queueFor(@Nullable Object key) {
    QuarantineQueue queue = find(key);
    if (queue == null && isValue(key) && queues.size() < MAX_KEYS) {
      queues.putIfAbsent(key == null ? NO_KEY : key, new QuarantineQueue());
      queue = find(key);
    }
    return queue;
  }

  @Nullable QuarantineQueue find(@Nullable Object key) {
    return isValue(key) ? queues.get(key == null ? NO_KEY : key) : null;
  }

  Iterable<QuarantineQueue> queues() {
    return queues.values();
  }

  /**
   * The pool's method {@code class name descriptor}, as {@code (Object)Object}. No override comes
   * between, so what one keeps track of stays as it was.
   */
  MethodHandle method(String signature) throws ReflectiveOperationException {
    MethodHandle known = methods.get(signature);
    if (known != null) {
      return known;
    }
    MethodHandle found = findPrivileged(signature);
    methods.put(signature, found);
    return found;
  }

  /** Under a security manager, the game's frames on the stack have no right to such a lookup. */
  @SuppressWarnings("removal")
  private MethodHandle findPrivileged(String signature) throws ReflectiveOperationException {
    try {
      return AccessController.doPrivileged(
          (PrivilegedExceptionAction<MethodHandle>) () -> findMethod(signature));
    } catch (PrivilegedActionException failed) {
      throw (ReflectiveOperationException) failed.getException();
    }
  }

  private MethodHandle findMethod(String signature) throws ReflectiveOperationException {
    String[] pieces = signature.split(" ", -1);
    Class<?> owner = pool instanceof Class<?> type ? type : pool.getClass();
    while (!owner.getName().equals(pieces[0])) {
      owner = owner.getSuperclass();
    }
    MethodType type = MethodType.fromMethodDescriptorString(pieces[2], owner.getClassLoader());
    MethodHandles.Lookup lookup = MethodHandles.privateLookupIn(owner, MethodHandles.lookup());
    MethodHandle method =
        pool instanceof Class
            ? lookup.findStatic(owner, pieces[1], type)
            : lookup.findSpecial(owner, pieces[1], type, owner).bindTo(pool);
    method =
        type.parameterCount() == 0 ? MethodHandles.dropArguments(method, 0, Object.class) : method;
    return method.asType(MethodType.genericMethodType(1));
  }

  private static boolean isValue(@Nullable Object key) {
    return key == null || key instanceof Enum || key instanceof Class || FieldReader.isPlain(key);
  }
}
