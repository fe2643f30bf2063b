package dev.lifeguard.agent.ledger.references;

import static dev.lifeguard.agent.ledger.base.UnsafeFields.NONE;
import static dev.lifeguard.agent.ledger.base.UnsafeFields.UNSAFE;

import dev.lifeguard.agent.ledger.base.UnsafeFields;
import dev.lifeguard.agent.ledger.base.WeakIdentityKey;
import dev.lifeguard.agent.ledger.base.WeakIdentityTable;
import dev.lifeguard.agent.ledger.objects.CountedState;
import dev.lifeguard.agent.ledger.objects.ObjectStates;
import dev.lifeguard.agent.ledger.objects.PooledClass;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import jdk.internal.vm.annotation.DontInline;
import jdk.internal.vm.annotation.ForceInline;
import org.jspecify.annotations.Nullable;

/** Where the objects of one class keep their state, their size, or the counted object they wrap. */
public final class CountedLayout extends WeakIdentityKey {
  /** Field names by class name. The weaver enters them, once it has seen that their types fit. */
  public static final Map<String, String> SIZE_FIELDS = new ConcurrentHashMap<>();

  public static final Map<String, String> CONTENT_FIELDS = new ConcurrentHashMap<>();

  /** The names of the classes whose objects share the reference count of their content. */
  public static final Set<String> VIEW_CLASSES = ConcurrentHashMap.newKeySet();

  private static final WeakIdentityTable<CountedLayout> ALL = new WeakIdentityTable<>(false);
  private static final int MAX_WRAPPERS = 16;

  private static @Nullable CountedLayout firstResized;

  final long stateField;
  final long sizeField;
  private final long contentField;

  /** A view has no state. Its added field holds the site that has a reference through it. */
  private final boolean isView;

  private CountedLayout(Class<?> type) {
    super(type);
    stateField = type.isArray() ? NONE : UnsafeFields.offsetOf(type, PooledClass.STATE_FIELD);
    sizeField = offset(type, SIZE_FIELDS);
    contentField = offset(type, CONTENT_FIELDS);
    boolean view = false;
    for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
      view |= VIEW_CLASSES.contains(owner.getName());
    }
    isView = view && stateField != NONE;
  }

  @ForceInline
  static CountedLayout of(Object object) {
    CountedLayout layout = ALL.find(object.getClass());
    return layout != null ? layout : add(object.getClass());
  }

  /** As {@link #of}, but quicker for the class that was resized first, as a server's mostly are. */
  @ForceInline
  static CountedLayout ofResized(Object object) {
    CountedLayout first = firstResized;
    if (first != null && first.refersTo(object.getClass())) {
      return first;
    }
    CountedLayout layout = of(object);
    if (first == null && layout.stateOf(object) != null) {
      firstResized = layout;
    }
    return layout;
  }

  /** The state of this very object, or null if it is not counted. */
  @ForceInline
  @Nullable CountedState stateOf(Object object) {
    return ObjectStates.find(object, stateField) instanceof CountedState state ? state : null;
  }

  /** The state of the object, or of the one inside its wrappers; null if that is not counted. */
  static @Nullable CountedState stateInside(@Nullable Object outermost) {
    Object object = outermost;
    for (int depth = 0; object != null && depth < MAX_WRAPPERS; depth++) {
      CountedLayout layout = of(object);
      if (layout.contentField == NONE) {
        return layout.stateOf(object);
      }
      object = UNSAFE.getReference(object, layout.contentField);
    }
    return null;
  }

  /** The outermost view among the object and its contents, or null. */
  static @Nullable Object viewInside(@Nullable Object outermost) {
    Object object = outermost;
    for (int depth = 0; object != null && depth < MAX_WRAPPERS; depth++) {
      CountedLayout layout = of(object);
      if (layout.isView) {
        return object;
      }
      object =
          layout.contentField == NONE ? null : UNSAFE.getReference(object, layout.contentField);
    }
    return null;
  }

  @DontInline
  private static CountedLayout add(Class<?> type) {
    return ALL.add(type, new CountedLayout(type));
  }

  private static long offset(Class<?> type, Map<String, String> fields) {
    for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
      String field = fields.get(owner.getName());
      if (field != null) {
        return UnsafeFields.offsetOf(owner, field);
      }
    }
    return NONE;
  }
}
