package dev.lifeguard.reports.model;

import org.jspecify.annotations.Nullable;

/**
 * One of a finding's lines.
 *
 * @param label the text before the site, such as {@code first released at}
 * @param site null if it is unknown
 */
public record Place(Role role, String label, @Nullable Site site) {

  /** The site as a string, also when it is unknown. */
  public String where() {
    return site == null ? "an unknown line" : site.toString();
  }

  /** The part that a line plays in a finding, in the order in which to show them. */
  public enum Role {
    /** Where lost objects were last used. If it is known, it is the line to edit. */
    LAST_USED_AT("lastUsedAt"),
    AT("at"),
    RELEASED_AT("releasedAt"),
    ACQUIRED_AT("acquiredAt"),
    OTHER_AT("otherAt"),
    /** The method that resets the object, at its first line. */
    RESET_AT("resetAt");

    private final String key;

    Role(String key) {
      this.key = key;
    }

    /** Its name in events and in JSON. */
    public String key() {
      return key;
    }
  }
}
