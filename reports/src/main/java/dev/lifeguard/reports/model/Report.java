package dev.lifeguard.reports.model;

import java.util.List;
import java.util.Map;

/**
 * All that one or more recordings say. Every output is drawn from this.
 *
 * @param pools busiest first
 * @param findings worst first, with sizing findings and without those that were withdrawn
 * @param accepted the findings that a baseline accepts, which are not among {@code findings}
 * @param notes the agent's sentences on what it did not watch or check
 * @param poolCalls by the binary name of a class of the game's; empty if version 0.1.0 recorded
 */
public record Report(
    List<Run> runs,
    List<Pool> pools,
    List<Finding> findings,
    List<Accepted> accepted,
    List<String> notes,
    Map<String, List<PoolCall>> poolCalls,
    Performance performance) {

  /** A finding with the reason that the baseline gives for it, which may be empty. */
  public record Accepted(Finding finding, String reason) {}

  /** A report without a baseline or a list of calls. */
  public Report(
      List<Run> runs,
      List<Pool> pools,
      List<Finding> findings,
      List<String> notes,
      Performance performance) {
    this(runs, pools, findings, List.of(), notes, Map.of(), performance);
  }

  /** This report with its findings divided by a baseline. */
  public Report withFindings(List<Finding> fresh, List<Accepted> known) {
    return new Report(
        runs, pools, List.copyOf(fresh), List.copyOf(known), notes, poolCalls, performance);
  }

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

  /** The entries of {@link #pools} that stand for pools. */
  public List<Pool> objectPools() {
    return pools.stream().filter(pool -> !pool.facts().resource()).toList();
  }

  /** The entries of {@link #pools} that stand for a class of buffers or disposables. */
  public List<Pool> resources() {
    return pools.stream().filter(pool -> pool.facts().resource()).toList();
  }

  /** Such as {@code 3 object pools and 2 kinds of buffer or disposable}. */
  public String watchedInWords() {
    long unchecked = objectPools().stream().filter(pool -> pool.facts().countedOnly()).count();
    String real =
        Formats.count(objectPools().size(), "object pool")
            + (unchecked == 0
                ? ""
                : " (" + Formats.number(unchecked) + " counted, but not checked)");
    if (resources().isEmpty()) {
      return real;
    }
    String kinds = Formats.count(resources().size(), "kind") + " of buffer or disposable";
    return objectPools().isEmpty() ? kinds : real + " and " + kinds;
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
