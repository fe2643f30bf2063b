package dev.lifeguard.agent.performance.frames;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A method of which each call is one frame. Methods that override it count too.
 *
 * @param className a binary name; a nested class may also be written with a dot
 * @param descriptor null for every method of that name
 */
public record FrameMethod(String className, String name, @Nullable String descriptor) {
  /** The frame methods that are known without an option. */
  public static final List<FrameMethod> BUILT_IN =
      List.of(
          new FrameMethod("com.badlogic.gdx.ApplicationListener", "render", "()V"),
          new FrameMethod("arc.ApplicationListener", "update", "()V"),
          new FrameMethod("com.jme3.system.SystemListener", "update", "()V"),
          new FrameMethod("dev.lifeguard.fishing.GameWindow", "playFrame", "(J)V"),
          new FrameMethod("dev.lifeguard.fishing.World", "step", "()V"));

  /** Reads {@code com.example.Game#tick}, also with {@code .} or {@code ::}. Null if malformed. */
  public static @Nullable FrameMethod parse(String option) {
    String text = option.strip().replace("::", "#");
    if (text.endsWith("()")) {
      text = text.substring(0, text.length() - 2);
    }
    int separator = text.contains("#") ? text.indexOf('#') : text.lastIndexOf('.');
    if (separator < 0) {
      return null;
    }
    String className = text.substring(0, separator).replace('/', '.');
    String name = text.substring(separator + 1);
    for (String part : className.split("\\.", -1)) {
      if (!isIdentifier(part)) {
        return null;
      }
    }
    // "com.example.Game" is a class without a method, not the method Game of a class com.example.
    boolean isOnlyClass =
        !text.contains("#") && isIdentifier(name) && Character.isUpperCase(name.charAt(0));
    return isIdentifier(name) && !isOnlyClass ? new FrameMethod(className, name, null) : null;
  }

  /** Whether a binary name is that of this method's class. */
  boolean isOfClass(String binaryName) {
    return binaryName.equals(className) || binaryName.replace('$', '.').equals(className);
  }

  boolean matches(String methodName, String methodDescriptor) {
    return name.equals(methodName) && (descriptor == null || descriptor.equals(methodDescriptor));
  }

  @Override
  public String toString() {
    return className + '#' + name;
  }

  private static boolean isIdentifier(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (!Character.isJavaIdentifierPart(text.charAt(i))) {
        return false;
      }
    }
    return !text.isEmpty();
  }
}
