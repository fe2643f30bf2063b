package dev.lifeguard.agent.discover;

import org.jspecify.annotations.Nullable;

/** Reads the generic signatures of variables, and of what methods return. */
public final class Signatures {
  /** How a type ends if it has type arguments. */
  private static final String END_OF_ARGUMENTS = ";>;";

  private Signatures() {}

  /** {@code Bullet} in {@code Pool<Bullet>}. Null unless that argument is a plain class. */
  public static @Nullable String lastTypeArgument(String signature) {
    if (!signature.endsWith(END_OF_ARGUMENTS)) {
      return null;
    }
    int end = signature.length() - END_OF_ARGUMENTS.length();
    int start = Math.max(signature.lastIndexOf('<', end), signature.lastIndexOf(';', end - 1)) + 1;
    return signature.charAt(start) == 'L' ? signature.substring(start + 1, end) : null;
  }
}
