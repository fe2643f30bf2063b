package dev.lifeguard.reports.model;

import java.util.List;

/**
 * One pool through one run. Times are milliseconds since watching began, and each list is in time
 * order. However long the run, samples, sweeps and pauses have at most {@link #MAX_POINTS} entries
 * each: neighbours are joined.
 *
 * @param millis the length of the run
 * @param pauses the garbage collector's pauses; all pools of a run share one list
 */
public record Timeline(
    String runId,
    long millis,
    List<Sample> samples,
    List<Sweep> sweeps,
    List<Pause> pauses,
    List<FirstSeen> findings) {

  public static final int MAX_POINTS = 256;

  /**
   * The figures at one time. Of joined samples, the one with the most in use remains.
   *
   * @param lost those in use that were known by then to be lost
   */
  public record Sample(long millis, long inUse, long idle, long created, long lost) {}

  /** A sweep. Joined sweeps add up. */
  public record Sweep(long millis, long swept) {}

  /** A pause. Of joined pauses, the longest remains. */
  public record Pause(long millis, long nanos) {}

  /** When a finding of this pool was first seen. */
  public record FirstSeen(long millis, String fingerprint, String kindId, Severity severity) {
    public FindingKind kind() {
      return FindingKind.of(kindId);
    }
  }
}
