package dev.lifeguard.agent.describe;

import org.jspecify.annotations.Nullable;

/**
 * A described method. It also stands for its overrides. One that calls another method of the same
 * role and description (an overload, a bridge, {@code super}) only forwards, and counts nothing
 * twice.
 *
 * @param owner the binary name of the class that declares or inherits the method
 * @param name the method's name; a facade may end it with {@code *}, which matches any rest, in the
 *     owner alone
 * @param descriptor the start of its JVM descriptor, or null for every overload
 * @param subject the object that it acts on: an argument's index, {@link #THIS} or {@link #AUTO}
 */
public record Operation(
    Role role, String owner, String name, @Nullable String descriptor, int subject) {

  /** The last argument that is an object; or {@code this}, if there is no such argument. */
  public static final int AUTO = -1;

  /** The receiver: the object releases itself. */
  public static final int THIS = -2;

  /** Whether a method of the owner, or of a subtype, is this one. */
  public boolean matches(String methodName, String methodDescriptor) {
    return matchesName(methodName)
        && (descriptor == null || methodDescriptor.startsWith(descriptor));
  }

  public boolean matchesName(String methodName) {
    return name.endsWith("*")
        ? methodName.regionMatches(0, name, 0, name.length() - 1) && methodName.charAt(0) != '<'
        : name.equals(methodName);
  }
}
