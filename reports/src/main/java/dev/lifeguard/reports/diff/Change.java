package dev.lifeguard.reports.diff;

import dev.lifeguard.reports.model.Finding;
import java.util.Locale;

/**
 * What became of one finding.
 *
 * @param finding as it is now, or as it was if it no longer occurs
 * @param figures such as {@code 20 of 20,000 lost before, 0 of 20,000 now}
 * @param remark a further sentence, or empty
 */
public record Change(Status status, Finding finding, String figures, String remark) {

  /** In the order in which to show them. */
  public enum Status {
    NEW,
    WORSE,
    UNCHANGED,
    NOT_EXERCISED,
    FIXED;

    /** Such as {@code not exercised}. */
    public String words() {
      return name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }

    public boolean isRegression() {
      return this == NEW || this == WORSE;
    }
  }
}
