package dev.lifeguard.reports.model;

import java.util.List;

/**
 * All that one or more recordings say. Every output is drawn from this.
 *
 * @param pools busiest first
 * @param findings worst first, with sizing findings and without those that were withdrawn
 * @param notes the agent's sentences on what it did not watch or check
 */
public record Report(
    List<Run> runs,
    List<Pool> pools,
    List<Finding> findings,
    List<String> notes,
    Performance performance) {

  /** The version of the JSON report, which is also the format of a baseline. */
  public static final int JSON_SCHEMA = 1;

  /** The answer in one line. */
  public Verdict verdict() {
    return Verdict.of(this);
  }

  /** Sentences on all that was not watched or checked: the notes, and what the runs imply. */
  public List<String> caveats() {
    return Caveats.of(this);
  }

  /** How many findings have that severity. */
  public long count(Severity severity) {
    return findings.stream().filter(finding -> finding.severity() == severity).count();
  }

  /** The acquires of all pools. */
  public long acquires() {
    return pools.stream().mapToLong(pool -> pool.counts().acquires()).sum();
  }

  /** Whether any run lacks its final figures. */
  public boolean cutShort() {
    return runs.stream().anyMatch(Run::cutShort);
  }

  /**
   * Whether the agent stopped early or reached a limit in any run, and so may have missed a fault.
   */
  public boolean mayHideFault() {
    return runs.stream().anyMatch(run -> run.gaps().mayHideFault());
  }

  /** Whether part of any recording could not be read. */
  public boolean partial() {
    return runs.stream().anyMatch(Run::partial);
  }
}
