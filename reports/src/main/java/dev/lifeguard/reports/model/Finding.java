package dev.lifeguard.reports.model;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One fault, or one pool of the wrong size.
 *
 * @param fingerprint survives reruns and moved lines
 * @param kindId the name of its kind, which this version may not know
 * @param pool the name of the pool in which it was first seen
 * @param count occurrences in all runs; for some kinds, objects
 * @param firstSeen null for a sizing finding, which is about a whole run
 * @param summary what was seen
 * @param effect what it does to the game
 * @param remedy what to change
 * @param places its lines, in the order in which to show them
 */
public record Finding(
    String fingerprint,
    Aliases aliases,
    String kindId,
    Severity severity,
    String pool,
    String type,
    long count,
    FindingRuns seenIn,
    @Nullable Instant firstSeen,
    String summary,
    String effect,
    String remedy,
    List<Place> places,
    Evidence evidence) {

  /**
   * Other hashes by which a baseline may know the finding.
   *
   * @param fingerprints what its fingerprint may be in other versions of the game
   * @param legacy the fingerprints that version 0.1.0 gave it, one to a line; empty if 0.1.0
   *     recorded it
   */
  public record Aliases(List<String> fingerprints, String legacy) {
    public static final Aliases NONE = new Aliases(List.of(), "");
  }

  /**
   * What the agent saw at the first occurrence.
   *
   * @param acquireStack an example from the same site, which may not be this object's
   * @param heldBy the fields from a root to the objects; empty if nothing holds them
   * @param bytes the memory that idle objects keep alive, or 0
   * @param inLibrary the line at fault is in a library, not in the game
   * @param readOnly the faulty code only reads
   */
  public record Evidence(
      Stack stack,
      Stack acquireStack,
      @Nullable String threadName,
      @Nullable String otherThreadName,
      @Nullable String field,
      @Nullable String staleValue,
      @Nullable String freshValue,
      List<String> heldBy,
      long bytes,
      boolean inLibrary,
      boolean readOnly) {

    public static final Evidence NONE =
        new Evidence(
            Stack.NONE, Stack.NONE, null, null, null, null, null, List.of(), 0, false, false);

    /** What follows the name of a stale field: its two values. Empty for other findings. */
    public String values() {
      return staleValue == null ? "" : " held " + staleValue + "; a fresh object has " + freshValue;
    }

    /** Such as {@code World.army -> Army.enemies}. */
    public String heldByPath() {
      return String.join(" -> ", heldBy);
    }

    /** What holds the objects and what they keep alive, for outputs that have only plain lines. */
    public List<String> memoryLines() {
      List<String> lines = new ArrayList<>();
      if (!heldBy.isEmpty()) {
        lines.add("held by " + heldByPath());
      }
      if (bytes > 0) {
        lines.add(
            (field == null ? "" : "field " + field + " ")
                + "keeps "
                + Formats.bytes(bytes)
                + " alive");
      }
      return lines;
    }
  }

  /** How many runs had it. */
  public int runs() {
    return seenIn.all().size();
  }

  public FindingKind kind() {
    return FindingKind.of(kindId);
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

  /** Which of its lines is the one to edit. */
  public Place.Role roleToEdit() {
    if (site(Place.Role.RESET_AT) != null) {
      return Place.Role.RESET_AT;
    } else if (site(Place.Role.LAST_USED_AT) != null) {
      return Place.Role.LAST_USED_AT;
    }
    // With no reset to mend, the field can be set after the acquire.
    return kind() == FindingKind.STALE_STATE ? Place.Role.ACQUIRED_AT : Place.Role.AT;
  }

  /** Such as {@code 3 times} or, for a leak, {@code 40 objects}. */
  public String howOften() {
    return howOften(count);
  }

  /** The same for a part of its count. */
  public String howOften(long count) {
    if (kind().countsObjects()) {
      return Formats.count(count, "object");
    }
    return count == 1 ? "once" : Formats.count(count, "time");
  }

  /** This example with the totals of those runs. */
  public Finding withTotals(long count, FindingRuns seenIn) {
    return new Finding(
        fingerprint,
        aliases,
        kindId,
        severity,
        pool,
        type,
        count,
        seenIn,
        firstSeen,
        summary,
        effect,
        remedy,
        places,
        evidence);
  }
}
