package dev.lifeguard.reports.model;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One fault or piece of advice.
 *
 * @param fingerprint survives reruns and moved lines
 * @param pool the name of the pool in which it was first seen
 * @param count occurrences in all runs; for a leak, objects
 * @param runs how many runs had it
 * @param firstSeen null for advice, which judges a whole run
 * @param summary what was seen
 * @param effect what it does to the game
 * @param remedy what to change
 * @param places its lines, in the order in which to show them
 */
public record Finding(
    String fingerprint,
    String kind,
    Severity severity,
    String pool,
    String type,
    long count,
    int runs,
    @Nullable Instant firstSeen,
    String summary,
    String effect,
    String remedy,
    List<Place> places,
    Evidence evidence) {

  /**
   * What the agent saw at the first occurrence.
   *
   * @param acquireStack an example from the same site, which may not be this object's
   */
  public record Evidence(
      Stack stack,
      Stack acquireStack,
      @Nullable String threadName,
      @Nullable String otherThreadName,
      @Nullable String field,
      @Nullable String staleValue,
      @Nullable String freshValue) {

    public static final Evidence NONE =
        new Evidence(Stack.NONE, Stack.NONE, null, null, null, null, null);
  }

  /** The site in that role, or null if it is unknown or does not apply. */
  public @Nullable Site site(Place.Role role) {
    for (Place place : places) {
      if (place.role() == role) {
        return place.site();
      }
    }
    return null;
  }

  /** Such as {@code 3 times} or, for a leak, {@code 40 objects}. */
  public String howOften() {
    return switch (kind) {
      case "leak", "undersized", "oversized" -> Formats.count(count, "object");
      default -> count == 1 ? "once" : Formats.count(count, "time");
    };
  }

  /** This example with the totals of several runs. */
  public Finding withTotals(long count, int runs) {
    return new Finding(
        fingerprint,
        kind,
        severity,
        pool,
        type,
        count,
        runs,
        firstSeen,
        summary,
        effect,
        remedy,
        places,
        evidence);
  }
}
