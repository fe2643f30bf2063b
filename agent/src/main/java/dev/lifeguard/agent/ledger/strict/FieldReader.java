package dev.lifeguard.agent.ledger.strict;

import static dev.lifeguard.agent.ledger.base.UnsafeFields.UNSAFE;

import java.util.Collection;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads one instance field without running any of the game's code. */
public final class FieldReader {
  private static final char SIZE = '#';
  private static final char ARRAY = '[';
  private static final char OBJECT = 'L';

  /** The size of one of the JDK's own collections. */
  static final FieldReader COLLECTION_SIZE =
      new FieldReader(new Declared("size", SIZE, true, false), 0);

  /**
   * What a class file says of a field.
   *
   * @param sort the first letter of its descriptor
   * @param owned it only ever gets an object that its own class has just made
   */
  public record Declared(String name, char sort, boolean isPublic, boolean owned) {}

  final Declared declared;
  private final long offset;

  FieldReader(Declared declared, long offset) {
    this.declared = declared;
    this.offset = offset;
  }

  /** The value, or for a reference its identity hash, so that keeping it keeps nothing alive. */
  long bits(Object object) {
    return switch (declared.sort()) {
      case 'Z', 'B' -> UNSAFE.getByte(object, offset);
      case 'C', 'S' -> UNSAFE.getShort(object, offset);
      case 'I' -> UNSAFE.getInt(object, offset);
      case 'J' -> UNSAFE.getLong(object, offset);
      // Adding zero turns -0.0 into 0.0.
      case 'F' -> Float.floatToIntBits(UNSAFE.getFloat(object, offset) + 0f);
      case 'D' -> Double.doubleToLongBits(UNSAFE.getDouble(object, offset) + 0d);
      case SIZE -> object instanceof Map<?, ?> map ? map.size() : ((Collection<?>) object).size();
      default -> System.identityHashCode(reference(object));
    };
  }

  @Nullable Object reference(Object object) {
    boolean isReference = declared.sort() == OBJECT || declared.sort() == ARRAY;
    return isReference ? UNSAFE.getReference(object, offset) : null;
  }

  /** Whether it differs from a fresh object's, which had these bits and this {@link #label}. */
  boolean differs(Object object, long freshBits, @Nullable ValueLabel freshLabel) {
    if (bits(object) == freshBits) {
      return false;
    }
    Object value = reference(object);
    if (value == null || freshLabel == null) {
      return true;
    }
    if (isPlain(value)) {
      return !freshLabel.type().equals(value.getClass().getName())
          || freshLabel.hash() != value.hashCode();
    }
    // An array in place of another is a buffer that has grown.
    return !value.getClass().isArray();
  }

  /** Whether it still has these bits. Reflection, native code or the JDK may have written it. */
  boolean stillHolds(Object object, long bits) {
    return declared.sort() == SIZE ? bits(object) >= bits : bits(object) == bits;
  }

  /** Describes the object that the field refers to, or returns null if there is none. */
  @Nullable ValueLabel label(Object object) {
    Object value = reference(object);
    return value == null ? null : ValueLabel.of(value);
  }

  /** The value as a box, a {@link ValueLabel} or null. */
  @Nullable Object shown(long bits, @Nullable ValueLabel label) {
    return switch (declared.sort()) {
      case 'Z' -> bits != 0;
      case 'C' -> (char) bits;
      case 'F' -> Float.intBitsToFloat((int) bits);
      case 'D' -> Double.longBitsToDouble(bits);
      case OBJECT, ARRAY -> label;
      default -> bits;
    };
  }

  static boolean isPlain(Object value) {
    Class<?> type = value.getClass();
    return value instanceof String
        || value instanceof Boolean
        || value instanceof Character
        || (value instanceof Number && type.getPackageName().equals("java.lang"));
  }
}
