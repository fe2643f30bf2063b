package dev.lifeguard.agent.ledger.base;

import java.lang.reflect.Field;
import java.security.AccessController;
import java.security.PrivilegedAction;
import jdk.internal.misc.Unsafe;
import org.jspecify.annotations.Nullable;

/** Reaches fields without opening the game's modules or running its code. */
public final class UnsafeFields {
  public static final Unsafe UNSAFE = Unsafe.getUnsafe();

  /** No field is at this offset, which belongs to the object's header. */
  public static final long NONE = 0;

  private UnsafeFields() {}

  /**
   * The declared or inherited field of that name, or null. Reflection loads the types of all the
   * fields of a class, so only the class that declares this one is reflected on.
   */
  public static @Nullable Field find(Class<?> type, @Nullable String name) {
    for (Class<?> owner = type; owner != null && name != null; owner = owner.getSuperclass()) {
      if (declaredOffset(owner, name) == NONE) {
        continue;
      }
      try {
        for (Field field : declaredFields(owner)) {
          if (field.getName().equals(name)) {
            return field;
          }
        }
      } catch (LinkageError missingFieldType) {
        return null;
      }
    }
    return null;
  }

  /** A security manager would otherwise check the game's frames on the stack, and refuse. */
  @SuppressWarnings("removal")
  private static Field[] declaredFields(Class<?> type) {
    return System.getSecurityManager() == null
        ? type.getDeclaredFields()
        : AccessController.doPrivileged((PrivilegedAction<Field[]>) type::getDeclaredFields);
  }

  /** Finds an instance field by name alone, which loads no class, unlike reflection. */
  public static long offsetOf(Class<?> type, String name) {
    for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
      long offset = declaredOffset(owner, name);
      if (offset != NONE) {
        return offset;
      }
    }
    return NONE;
  }

  private static long declaredOffset(Class<?> owner, String name) {
    try {
      return UNSAFE.objectFieldOffset(owner, name);
    } catch (InternalError notDeclaredHere) {
      return NONE;
    }
  }
}
