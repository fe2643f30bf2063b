package dev.lifeguard.agent.ledger.counters;

import static dev.lifeguard.agent.ledger.base.UnsafeFields.NONE;
import static dev.lifeguard.agent.ledger.base.UnsafeFields.UNSAFE;

import dev.lifeguard.agent.ledger.base.UnsafeFields;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedList;
import jdk.internal.vm.annotation.ForceInline;
import org.jspecify.annotations.Nullable;

/** Reads from a pool's own fields how many idle objects it holds, and how many it may. */
public final class PoolSizeReader {
  public static final int UNKNOWN = -1;

  private final long idle;
  private final long size;
  private final long max;

  PoolSizeReader(PoolType type, Class<?> poolClass, Object pool) {

    Field idleField = UnsafeFields.find(poolClass, type.idleField);
    Field maxField = UnsafeFields.find(poolClass, type.maxField);
    boolean holdsObjects = idleField != null && !idleField.getType().isPrimitive();
    Field sizeField = idleField == null ? null : UnsafeFields.find(idleField.getType(), "size");
    idle = holdsObjects ? offset(idleField, pool) : NONE;
    size = isInt(sizeField) ? offset(sizeField, null) : NONE;
    max = isInt(maxField) ? offset(maxField, pool) : NONE;
  }

  /** The number of idle objects, or {@link #UNKNOWN}. */
  @ForceInline
  public int idle(Object pool) {
    Object holder = idle == NONE ? null : UNSAFE.getReference(pool, idle);
    return holder != null && size != NONE ? UNSAFE.getInt(holder, size) : sizeOf(holder);
  }

  /** How many more idle objects it will keep, or {@link Long#MAX_VALUE}. The cap must be known. */
  @ForceInline
  public long room(Object pool) {
    int held = idle(pool);
    return held == UNKNOWN ? Long.MAX_VALUE : (long) UNSAFE.getInt(pool, max) - held;
  }

  /** The cap on idle objects, or {@link Integer#MAX_VALUE}. */
  public int max(Object pool) {
    return max == NONE ? Integer.MAX_VALUE : UNSAFE.getInt(pool, max);
  }

  boolean knowsMax() {
    return max != NONE;
  }

  /** Only these are asked: they answer at once, take no lock and run no code of the game's. */
  private static int sizeOf(@Nullable Object holder) {
    Class<?> type = holder == null ? null : holder.getClass();
    boolean plain =
        type == ArrayList.class
            || type == ArrayDeque.class
            || type == LinkedList.class
            || type == HashSet.class;
    return plain && holder instanceof Collection<?> objects ? objects.size() : UNKNOWN;
  }

  private static boolean isInt(@Nullable Field field) {
    return field != null && field.getType() == int.class;
  }

  /** The field's offset in {@code base}: a class for a static field, an object for any other. */
  private static long offset(@Nullable Field field, @Nullable Object base) {
    if (field == null) {
      return NONE;
    }
    if (Modifier.isStatic(field.getModifiers())) {
      return UNSAFE.staticFieldBase(field) == base ? UNSAFE.staticFieldOffset(field) : NONE;
    }
    return base instanceof Class ? NONE : UNSAFE.objectFieldOffset(field);
  }
}
