package dev.lifeguard.agent.performance.size;

import static dev.lifeguard.agent.ledger.base.UnsafeFields.UNSAFE;

import dev.lifeguard.agent.discover.ClassFileLookup;
import dev.lifeguard.agent.ledger.base.UnsafeFields;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.nio.Buffer;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.FieldNode;

/**
 * Adds up an object and the parts that were allocated with it. A live object gives the sizes, and
 * the bytecode of its constructors tells its own parts from what it shares, such as a texture. It
 * runs none of the game's code.
 */
final class CreationSizeWalker {
  private static final int MAX_DEPTH = 12;
  private static final int MAX_OBJECTS = 20_000;

  /** HotSpot's default limit on the arrays that escape analysis can remove. */
  private static final int MAX_REMOVABLE_ARRAY = 64;

  private final ParsedClasses classes;
  private final ToLongFunction<Object> sizeOf;
  private final Map<Class<?>, Construction> constructions = new HashMap<>();
  private final Set<Object> counted = Collections.newSetFromMap(new IdentityHashMap<>());
  private long bytes;
  private boolean removable = true;

  CreationSizeWalker(ClassFileLookup files, ToLongFunction<Object> sizeOf) {
    classes = new ParsedClasses(files);
    this.sizeOf = sizeOf;
  }

  /** {@code factoryClasses} may have the method that creates the object and gives it parts. */
  CreationSize.Result measure(Object object, List<String> factoryClasses) {
    String name = Type.getInternalName(object.getClass());
    Construction factory = new Construction(classes);
    for (String factoryClass : factoryClasses) {
      factory.addFactories(factoryClass.replace('.', '/'), name);
    }
    // Another object of the pooled class is a neighbour in a list, and not a part.
    factory.allocated.remove(name);
    visit(object, factory.allocated, factory.computedFields, 0);
    ResizableTypes resizableTypes = new ResizableTypes(classes);
    boolean resizable =
        counted.stream().map(Object::getClass).distinct().anyMatch(resizableTypes::includes);
    return new CreationSize.Result(bytes, removable, holdsResource(object), resizable);
  }

  /** {@code givenTypes} are what the code that created the object allocates. */
  private void visit(Object object, Set<String> givenTypes, Set<String> givenFields, int depth) {
    if (depth > MAX_DEPTH || counted.size() >= MAX_OBJECTS || !counted.add(object)) {
      return;
    }
    Class<?> type = object.getClass();
    bytes += sizeWithoutAgentsFields(object);
    if (type.isArray()) {
      removable &= Array.getLength(object) <= MAX_REMOVABLE_ARRAY;
      if (object instanceof Object[] elements) {
        for (Object element : elements) {
          visitIfAllocated(element, givenTypes, depth);
        }
      }
      return;
    }
    for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
      if (owner.getClassLoader() == null) {
        visitJdkArrays(object, owner, givenTypes, depth);
      } else {
        visitFields(object, owner, givenTypes, givenFields, depth);
      }
    }
  }

  private void visitFields(
      Object object, Class<?> owner, Set<String> givenTypes, Set<String> givenFields, int depth) {
    Construction own = constructions.computeIfAbsent(object.getClass(), this::constructionOf);
    Set<String> allTypes = new HashSet<>(givenTypes);
    allTypes.addAll(own.allocated);
    for (FieldNode field : classes.instanceFields(Type.getInternalName(owner))) {
      boolean computed = own.computedFields.contains(field.name);
      if (computed || givenFields.contains(field.name)) {
        visitIfAllocated(read(object, owner, field), allTypes, depth);
      } else if (depth == 0 && own.argumentFields.contains(field.name)) {
        visitIfAllocated(read(object, owner, field), givenTypes, depth);
      }
    }
  }

  /** The JDK's collections, builders and buffers own their arrays, except for shared empty ones. */
  private void visitJdkArrays(Object object, Class<?> owner, Set<String> givenTypes, int depth) {
    for (Field field : owner.getDeclaredFields()) {
      if (field.getType().isArray() && !Modifier.isStatic(field.getModifiers())) {
        Object array = UNSAFE.getReference(object, UNSAFE.objectFieldOffset(field));
        if (array != null && Array.getLength(array) > 0) {
          visit(array, givenTypes, Set.of(), depth + 1);
        }
      }
    }
  }

  private void visitIfAllocated(@Nullable Object part, Set<String> types, int depth) {
    if (part != null
        && types.contains(
            part instanceof Buffer ? Construction.BUFFER : Type.getInternalName(part.getClass()))) {
      visit(part, types, Set.of(), depth + 1);
    }
  }

  /** The class file may not be the loaded class's, so a field is read only if it is a reference. */
  private static @Nullable Object read(Object object, Class<?> owner, FieldNode declared) {
    if (!isReference(declared)) {
      return null;
    }
    try {
      Field field = owner.getDeclaredField(declared.name);
      return field.getType().isPrimitive() || Modifier.isStatic(field.getModifiers())
          ? null
          : UNSAFE.getReference(object, UNSAFE.objectFieldOffset(field));
    } catch (NoSuchFieldException | LinkageError notAsInTheFile) {
      return null;
    }
  }

  private Construction constructionOf(Class<?> type) {
    Construction construction = new Construction(classes);
    construction.addConstructors(Type.getInternalName(type));
    return construction;
  }

  /** HotSpot packs fields without gaps, so a class file tells the size without added fields. */
  private long sizeWithoutAgentsFields(Object object) {
    long measured = sizeOf.applyAsLong(object);
    long size = UnsafeFields.offsetOf(Integer.class, "value");
    for (Class<?> owner = object.getClass(); owner != Object.class; owner = owner.getSuperclass()) {
      String name = Type.getInternalName(owner);
      if (owner.isArray() || !classes.has(name)) {
        return measured;
      }
      for (FieldNode field : classes.instanceFields(name)) {
        size += sizeOf(field);
      }
    }
    return Math.min(measured, (size + 7) & ~7L);
  }

  private static int sizeOf(FieldNode field) {
    return switch (field.desc.charAt(0)) {
      case 'Z', 'B' -> 1;
      case 'C', 'S' -> 2;
      case 'I', 'F' -> 4;
      case 'J', 'D' -> 8;
      default -> UNSAFE.arrayIndexScale(Object[].class);
    };
  }

  private static boolean isReference(FieldNode field) {
    return field.desc.length() > 1;
  }

  /** Such an object is pooled for what it holds outside the heap. */
  private boolean holdsResource(Object object) {
    for (Object part : counted) {
      if (part instanceof Buffer buffer && buffer.isDirect()) {
        return true;
      }
    }
    for (Class<?> owner = object.getClass(); owner != null; owner = owner.getSuperclass()) {
      if (!classes
          .methods(Type.getInternalName(owner), (name, unused) -> name.equals("dispose"))
          .isEmpty()) {
        return true;
      }
    }
    return object instanceof AutoCloseable || object instanceof Thread;
  }
}
