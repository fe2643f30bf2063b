package dev.lifeguard.reports.sizing;

import dev.lifeguard.reports.model.Counts;
import dev.lifeguard.reports.model.Finding;
import dev.lifeguard.reports.model.Pool;
import dev.lifeguard.reports.model.PoolFacts;
import java.util.List;

/** The two ways in which a pool can have the wrong size, judged from one run. */
public enum Sizing {
  /** It keeps discarding objects and creating them again. */
  UNDERSIZED,
  /** Most of its objects are not needed. */
  OVERSIZED;

  /** Fewer wasted objects than this are not worth a reader's time. */
  private static final int WORTH_SAYING = 50;

  /** A peak counts as a past burst if it is this many times the demand since. */
  private static final int BURST = 4;

  /** The objects that a pool wasted in this way, or 0 if that is too few to report. */
  public long wasted(Pool pool) {
    if (pool.distortedBy() != null
        || pool.facts().shapeOnly()
        || pool.facts().resource()
        || (pool.facts().dropsByDesign() && this == UNDERSIZED)) {
      return 0;
    }
    if (this == UNDERSIZED) {
      return recreated(pool.facts(), pool.counts());
    }
    long needed = pool.suggestedMax() * Math.max(1, pool.facts().instances());
    return hasSurplus(pool, pool.suggestedMax()) ? held(pool.counts()) - needed : 0;
  }

  /** Whether the pool holds far more than that demand needs. */
  public static boolean hasSurplus(Pool pool, long demand) {
    return hasSurplus(pool.facts(), pool.counts(), demand);
  }

  /**
   * The cap that covers a run's demand. That is its peak, without the objects that a fault kept in
   * use, unless the peak was a burst long ago that has left the pool full ever since.
   */
  public static long suggestedMax(PoolFacts facts, Counts counts, List<Finding> findings) {
    // The peak, and the losses, are then sums over pools that need not have lived at one time.
    if (facts.instances() > 1) {
      return Math.max(counts.recentPeakInUse(), Math.min(1, counts.peakInUse()));
    }
    long stuck = Math.min(counts.inUse(), Distortion.stuckInUse(findings));
    long recent = counts.recentPeakInUse();
    boolean pastBurst =
        recent > 0
            && recent <= counts.peakInUse() / BURST
            && hasSurplus(facts, counts, recent)
            && recreated(facts, counts) == 0;
    long demand = (pastBurst ? recent : counts.peakInUse()) - Math.max(stuck, counts.lost());
    return Math.max(demand, Math.min(1, counts.peakInUse()));
  }

  static long held(Counts counts) {
    return counts.idle() + counts.inUse() - counts.lost();
  }

  /** Objects beyond the peak were only created because others had been thrown away. */
  private static long recreated(PoolFacts facts, Counts counts) {
    long peak = counts.peakInUse();
    boolean capWasReached = facts.max() >= 0 && facts.max() < peak;
    if (facts.max() >= 0 && !capWasReached) {
      return 0;
    }
    long recreated = counts.created() - peak - counts.swept();
    if (facts.discardsExact() || !capWasReached || facts.instances() > 1) {
      recreated = Math.min(recreated, counts.discarded());
    }
    boolean keepsHappening = recreated >= peak && recreated >= counts.acquires() / 100;
    return recreated >= WORTH_SAYING && keepsHappening ? recreated : 0;
  }

  private static boolean hasSurplus(PoolFacts facts, Counts counts, long demand) {
    // Where objects are dropped unseen, the idle count may be far above what the pool holds.
    boolean idleIsKnown =
        facts.discardsExact() || (facts.max() >= 0 && counts.idle() <= facts.max());
    long surplus = held(counts) / Math.max(1, facts.instances()) - demand;
    return idleIsKnown && surplus > demand && surplus >= WORTH_SAYING;
  }
}
