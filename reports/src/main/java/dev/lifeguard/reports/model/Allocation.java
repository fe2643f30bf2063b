package dev.lifeguard.reports.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a line of the game's allocates.
 *
 * @param type a binary name, or such as {@code byte[]}; for a constructor's parts, its class
 * @param via the library method that the line calls, such as {@code String.format}, or null if the
 *     line itself has the {@code new}
 * @param callers the classes of the line and of its nearest callers, which show a pool's factory
 */
public record Allocation(
    Category category, String type, @Nullable String via, List<String> callers) {

  /** Each category has its own remedy. */
  public enum Category {
    /** An object that the game could reuse. */
    OBJECT,
    /** An object that a library's pool creates because it has no idle one. */
    POOL_MISS,
    STRING,
    BOX,
    ITERATOR,
    LAMBDA,
    ARRAY,
    /** A new collection, or the growth of one. */
    COLLECTION,
    /** An exception, with its stack trace and message. */
    EXCEPTION,
    /** An immutable object, or whatever a library method allocates for itself. */
    OTHER
  }
}
