package dev.lifeguard.agent.performance.size;

import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.FieldNode;

/**
 * Tells from class files whether an object can gain storage after its creation. Its pool then saves
 * more than its creation, by an amount that one object at one moment does not show.
 */
final class ResizableTypes {
  private static final Pattern IN_JDK =
      Pattern.compile(
          "java/(util/.*(Collection|List|Map|Set|Queue|Deque|Vector|Stack|table)"
              + "|lang/StringBu.*|io/.*(OutputStream|Writer))");

  private static final Pattern BUFFER = Pattern.compile("java/nio/.*Buffer");

  private final ParsedClasses classes;

  ResizableTypes(ParsedClasses classes) {
    this.classes = classes;
  }

  /** Whether it is a collection or a builder, or can be given one, an array or a buffer later. */
  boolean includes(Class<?> type) {
    String name = Type.getInternalName(type);
    return !type.isArray() && isJdkTypeOrHasMutableField(name, this::isStorage);
  }

  private boolean isStorage(Type type) {
    return isArrayOrBuffer(type)
        || (type.getSort() == Type.OBJECT
            && isJdkTypeOrHasMutableField(type.getInternalName(), ResizableTypes::isArrayOrBuffer));
  }

  private static boolean isArrayOrBuffer(Type type) {
    return type.getSort() == Type.ARRAY || BUFFER.matcher(type.getInternalName()).matches();
  }

  private boolean isJdkTypeOrHasMutableField(String name, Predicate<Type> fieldType) {
    for (String owner = name; owner != null; owner = classes.superclassOf(owner)) {
      if (IN_JDK.matcher(owner).matches()) {
        return true;
      }
      for (FieldNode field : classes.instanceFields(owner)) {
        if ((field.access & Opcodes.ACC_FINAL) == 0 && fieldType.test(Type.getType(field.desc))) {
          return true;
        }
      }
    }
    return false;
  }
}
