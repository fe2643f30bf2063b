package dev.lifeguard.agent.ledger.strict;

import static dev.lifeguard.agent.ledger.Fields.UNSAFE;

import dev.lifeguard.agent.ledger.Fields;
import dev.lifeguard.agent.ledger.Ledger;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MutableCallSite;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import jdk.internal.vm.annotation.DontInline;
import jdk.internal.vm.annotation.ForceInline;
import jdk.internal.vm.annotation.Stable;
import org.jspecify.annotations.Nullable;

/** A field, or a whole type, as the code of one class loader names it. */
public final class Member {
  /** The offset of a type whose objects have no field for their cells. */
  private static final int IN_TABLE = -1;

  private static final MethodHandle OFF = MethodHandles.constant(boolean.class, false);
  private static final MethodHandle ON = MethodHandles.constant(boolean.class, true);

  /**
   * One switch for each name of a type. The compiler takes a call site's target for a constant, and
   * throws away the code that relied on it, even while that runs, when the target changes.
   */
  private static final Map<String, MutableCallSite> SWITCHES = new ConcurrentHashMap<>();

  private final String type;
  private final @Nullable String field;
  @Stable private final MutableCallSite watched;

  /** Both are set once, by the first probe that sees an object. */
  @Stable private int offset;

  @Stable int cell;

  /** With no field, it stands for the object itself, or for what a JDK collection holds. */
  public Member(String type, @Nullable String field) {
    this.type = type;
    this.field = field;
    watched = switchOf(type);
  }

  /** Makes the probes on this class, and on all its supertypes, start to look. */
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

  /** The object's cells, or null if it is neither pooled nor a part. */
  @ForceInline
  int @Nullable [] cellsOf(@Nullable Object object) {
    if (watched.getTarget() == OFF || object == null) {
      return null;
    }
    int at = offset;
    int[] cells = at > 0 ? (int[]) UNSAFE.getReference(object, at) : lookUp(object);
    // Code that copies objects by reflection may have brought the cells of another class.
    return cells != null && cells.length > Math.max(cell, Cells.OTHER) ? cells : null;
  }

  @DontInline
  private int @Nullable [] lookUp(Object object) {
    try {
      if (offset == 0) {
        link(object.getClass());
      }
      Shadow shadow = Shadows.find(object);
      return shadow == null ? null : shadow.cells;
    } catch (Throwable failure) {
      Ledger.fail(failure);
      return null;
    }
  }

  private void link(Class<?> actual) {
    Class<?> named = actual;
    while (named != null && !named.getName().equals(type)) {
      named = named.getSuperclass();
    }
    Layout layout = named == null ? null : Layout.of(named);
    cell = layout == null || field == null ? Cells.OTHER : layout.cellOf(field);
    UNSAFE.storeFence();
    offset =
        layout == null || layout.cellsField == Fields.NONE ? IN_TABLE : (int) layout.cellsField;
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
