package dev.lifeguard.agent.ledger.strict;

import static dev.lifeguard.agent.ledger.base.UnsafeFields.UNSAFE;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MutableCallSite;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import jdk.internal.vm.annotation.DontInline;
import jdk.internal.vm.annotation.ForceInline;
import jdk.internal.vm.annotation.Stable;
import org.jspecify.annotations.Nullable;

/**
 * A probe's reference to a field or a whole type, which resolves to a cell of an object's {@link
 * Shadow}. The names are those of one class loader's code.
 */
public final class FieldRef {
  /** The offset of a type whose objects have no field for their cells. */
  private static final int IN_TABLE = -1;

  static final MethodHandle OFF = MethodHandles.constant(boolean.class, false);
  private static final MethodHandle ON = MethodHandles.constant(boolean.class, true);

  /**
   * One switch for each name of a type. The compiler takes a call site's target for a constant, and
   * throws away the code that relied on it, even while that runs, when the target changes.
   */
  private static final Map<String, MutableCallSite> SWITCHES = new ConcurrentHashMap<>();

  private final String type;
  private final @Nullable String field;
  @Stable final MutableCallSite watched;

  /** All three are set once, by the first probe that sees an object. */
  @Stable private int summaryField;

  @Stable private int cellsField;
  @Stable int cell;

  /** With no field, it refers to the object itself, or to what a JDK collection holds. */
  public FieldRef(String type, @Nullable String field) {
    this.type = type;
    this.field = field;
    watched = switchOf(type);
  }

  /** Makes the probes on this class, and on all its supertypes, start to check their objects. */
  static void watch(@Nullable Class<?> type) {
    if (type != null && type != Object.class) {
      MutableCallSite watched = switchOf(type.getName());
      if (watched.getTarget() == OFF) {
        watched.setTarget(ON);
      }
      watch(type.getSuperclass());
      for (Class<?> implemented : type.getInterfaces()) {
        watch(implemented);
      }
    }
  }

  /**
   * The object's {@linkplain ShadowEncoding#summary summary}, or 0 if it is neither pooled nor a
   * part.
   */
  @ForceInline
  long summaryOf(@Nullable Object object) {
    if (object == null) {
      return 0;
    }
    int offset = summaryField;
    return offset > 0 ? UNSAFE.getLong(object, offset) : lookUp(object);
  }

  /** Records who wrote the field, which is then no longer stale. */
  @ForceInline
  void written(@Nullable Object object, long summary, int id, boolean forCaller) {
    int[] cells = cellsOf(object);
    // Code that copies objects by reflection may have brought the cells of another class.
    if (cells != null && cell < cells.length) {
      cells[cell] =
          forCaller && cells[ShadowEncoding.CALLER] != 0 ? cells[ShadowEncoding.CALLER] : id;
    }
    if ((summary & ShadowEncoding.ownBit(cell)) != 0 && summaryField > 0) {
      UNSAFE.putLong(object, summaryField, summary & ~ShadowEncoding.ownBit(cell));
    } else if ((summary & ShadowEncoding.ownBit(cell)) != 0) {
      publishInTable(object);
    }
  }

  @ForceInline
  void set(@Nullable Object object, int index, int value) {
    int[] cells = cellsOf(object);
    if (cells != null) {
      cells[index] = value;
    }
  }

  @ForceInline
  int @Nullable [] cellsOf(@Nullable Object object) {
    int offset = cellsField;
    if (object == null) {
      return null;
    }
    return offset > 0 ? (int[]) UNSAFE.getReference(object, offset) : cellsInTable(object);
  }

  @DontInline
  private static int @Nullable [] cellsInTable(Object object) {
    Shadow shadow = Shadows.find(object);
    return shadow == null ? null : shadow.cells;
  }

  @DontInline
  private static void publishInTable(@Nullable Object object) {
    Shadow shadow = object == null ? null : Shadows.find(object);
    if (shadow != null) {
      shadow.publish();
    }
  }

  @DontInline
  private long lookUp(Object object) {
    try {
      if (summaryField == 0) {
        link(object.getClass());
      }
      Shadow shadow = Shadows.find(object);
      return shadow == null ? 0 : shadow.summary;
    } catch (Throwable failure) {
      Shadows.failed(failure);
      return 0;
    }
  }

  private void link(Class<?> actual) {
    Class<?> named = actual;
    while (named != null && !named.getName().equals(type)) {
      named = named.getSuperclass();
    }
    ShadowLayout layout = named == null ? null : ShadowLayout.of(named);
    cell = layout == null || field == null ? ShadowEncoding.OTHER : layout.cellOf(field);
    boolean inTable = layout == null || !layout.hasFields();
    cellsField = layout == null || inTable ? IN_TABLE : (int) layout.cellsField;
    UNSAFE.storeFence();
    summaryField = layout == null || inTable ? IN_TABLE : (int) layout.summaryField;
  }

  private static MutableCallSite switchOf(String type) {
    MutableCallSite known = SWITCHES.get(type);
    if (known != null) {
      return known;
    }
    MutableCallSite made = new MutableCallSite(OFF);
    known = SWITCHES.putIfAbsent(type, made);
    return known == null ? made : known;
  }
}
