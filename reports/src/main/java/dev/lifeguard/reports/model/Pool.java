package dev.lifeguard.reports.model;

import java.util.List;

/**
 * A watched pool. Pools of one type that are made on one line are one pool.
 *
 * @param type the binary name of the pooled class
 * @param suggestedMax a cap on idle objects that covers the demand that was seen
 * @param runs how many runs had it
 * @param sites busiest first
 * @param timeline over several runs, that of the run with the highest peak
 */
public record Pool(
    String name,
    String type,
    PoolFacts facts,
    Counts counts,
    long suggestedMax,
    int runs,
    List<SiteUse> sites,
    Timeline timeline) {

  /** Below this many objects, a pool has not had the chance to save anything. */
  private static final int FAIR_TRIAL = 100;

  /** Bytes that were not allocated thanks to the pool, without what the objects refer to. */
  public long garbageSaved() {
    return counts.reused() * facts.objectSize();
  }

  /** Bytes in idle objects at the end of an average run, without what they refer to. */
  public long idleBytes() {
    return counts.idle() * facts.objectSize() / runs;
  }

  /** Whether the game would have made about as many objects without the pool. */
  public boolean savesNothing() {
    return counts.created() >= (long) FAIR_TRIAL * runs && counts.reuseRate() < 0.01;
  }
}
