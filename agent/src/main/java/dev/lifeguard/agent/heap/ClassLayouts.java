package dev.lifeguard.agent.heap;

import static dev.lifeguard.agent.ledger.base.UnsafeFields.UNSAFE;

import dev.lifeguard.agent.catalog.StackReader;
import dev.lifeguard.agent.ledger.base.WeakIdentityTable;
import java.lang.ref.Reference;
import java.lang.ref.SoftReference;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** Works out each class's {@link ClassLayout}, and caches it without keeping the class loaded. */
public final class ClassLayouts {
  private static final ReferenceField[] NO_FIELDS = {};

  /**
   * Their fields are weak, or lead to the JDK's tables of classes and threads, as a loader's do.
   */
  private static final Set<Class<?>> NOT_FOLLOWED =
      Set.of(Reference.class, Module.class, ThreadGroup.class);

  private static final List<String> CONTAINER_ENDINGS =
      List.of("Bag$", "Map$", "List$", "Queue$", "Set$");

  private final WeakIdentityTable<ClassLayout> all = new WeakIdentityTable<>(true);
  private final FieldNames names;
  private final Predicate<String> isRegistry;
  private final Predicate<String> isLibrary;
  private final Predicate<Class<?>> isAgents;

  /** {@code isRegistry} is asked about {@code Class#field}, and {@code isLibrary} about a class. */
  public ClassLayouts(
      FieldNames names,
      Predicate<String> isRegistry,
      Predicate<String> isLibrary,
      Predicate<Class<?>> isAgents) {
    this.isAgents = isAgents;
    this.names = names;
    this.isRegistry = isRegistry;
    this.isLibrary = isLibrary;
  }

  public ClassLayout of(Class<?> type) {
    ClassLayout layout = all.find(type);
    return layout != null ? layout : all.add(type, create(type));
  }

  private ClassLayout create(Class<?> type) {
    boolean jdkLoader = ClassLoader.class.isAssignableFrom(type) && StackReader.isJdk(type);
    if (type.isArray() || jdkLoader || NOT_FOLLOWED.contains(type) || isAgents.test(type)) {
      return new ClassLayout(type, NO_FIELDS, NO_FIELDS, true);
    }
    List<ReferenceField> instance = new ArrayList<>();
    List<ReferenceField> statics = new ArrayList<>();
    if (!addByName(type, instance, statics) && mayReflectOn(type)) {
      addByReflection(type, instance, statics);
    }
    if (type == SoftReference.class) {
      instance.add(field(type, "referent", UNSAFE.objectFieldOffset(Reference.class, "referent")));
    }
    ClassLayout inherited = type.getSuperclass() == null ? null : of(type.getSuperclass());
    instance.addAll(inherited == null ? List.of() : List.of(inherited.instanceFields));
    return new ClassLayout(
        type, instance.toArray(NO_FIELDS), statics.toArray(NO_FIELDS), isCollection(type));
  }

  private boolean addByName(
      Class<?> type, List<ReferenceField> instance, List<ReferenceField> statics) {
    FieldNames.Declared declared = names.of(type);
    if (declared == null) {
      return false;
    }
    try {
      for (String name : declared.instance()) {
        instance.add(field(type, name, UNSAFE.objectFieldOffset(type, name)));
      }
      for (String name : declared.statics()) {
        statics.add(field(type, name, UNSAFE.objectFieldOffset(type, name)));
      }
      return true;
    } catch (InternalError removedByAnotherAgent) {
      instance.clear();
      statics.clear();
      return false;
    }
  }

  /** A lambda's field types are loaded already, and the JDK's loaders run no code of the game's. */
  private static boolean mayReflectOn(Class<?> type) {
    ClassLoader loader = type.getClassLoader();
    return loader == null || type.isHidden() || loader.getClass().getClassLoader() == null;
  }

  private void addByReflection(
      Class<?> type, List<ReferenceField> instance, List<ReferenceField> statics) {
    try {
      for (Field field : type.getDeclaredFields()) {
        if (field.getType().isPrimitive() || field.getType() == String.class) {
          continue;
        }
        if (Modifier.isStatic(field.getModifiers())) {
          statics.add(field(type, field.getName(), UNSAFE.staticFieldOffset(field)));
        } else {
          instance.add(field(type, field.getName(), UNSAFE.objectFieldOffset(field)));
        }
      }
    } catch (LinkageError missingFieldType) {
      // What these fields hold is not found, and a collection then shows that it is still alive.
    }
  }

  private ReferenceField field(Class<?> type, String name, long offset) {
    String owner = type.getName();
    return new ReferenceField(owner, name, offset, isRegistry.test(owner + '#' + name));
  }

  private boolean isCollection(Class<?> type) {
    if (StackReader.isJdk(type) || type.isHidden()) {
      return true;
    }
    String name = type.getName();
    boolean container = Iterable.class.isAssignableFrom(type) || Map.class.isAssignableFrom(type);
    // A container's nested classes, such as its entries, count too.
    String terminated = name + '$';
    for (String ending : CONTAINER_ENDINGS) {
      container |= terminated.contains(ending);
    }
    return container && isLibrary.test(name);
  }
}
