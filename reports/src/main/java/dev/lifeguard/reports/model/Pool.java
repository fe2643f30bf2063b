package dev.lifeguard.reports.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A watched pool. Pools of one type that are made on one line are one pool.
 *
 * @param type the binary name of the pooled class
 * @param suggestedMax a cap on idle objects that covers the demand that was seen
 * @param distortedBy the kind of fault that inflated its figures in every run, so that {@code
 *     suggestedMax} is only a guess; or null
 * @param runs how many runs had it
 * @param sites busiest first
 * @param timeline over several runs, that of the run with the highest peak
 */
public record Pool(
    String name,
    String type,
    PoolFacts facts,
    CreationCost creation,
    Counts counts,
    long suggestedMax,
    @Nullable FindingKind distortedBy,
    int runs,
    List<SiteUse> sites,
    Timeline timeline) {

  /** For readers of the figures of a pool that stands for several. */
  public static final String SUMS_OF_SEVERAL =
      "Pools that one line made are counted together, the peak too. That includes pools that the"
          + " game has dropped, with the objects that were in use then.";

  /** Below this many objects, a pool has not had the chance to save anything. */
  private static final int FAIR_TRIAL = 100;

  /** So few in use at once suggests objects that live only within one call. */
  private static final int FEW_IN_USE = 16;

  /** Bytes of one object: with its parts if they were measured, and otherwise without. */
  public long bytesEach() {
    return creation.measured() ? creation.bytes() : facts.objectSize();
  }

  /** Bytes that were not allocated thanks to the pool. */
  public long garbageSaved() {
    return counts.reused() * bytesEach();
  }

  /** Whether the JIT might have removed the allocations that the pool saves. */
  public boolean savingIsUpperBound() {
    long withinOneMethod = 0;
    for (SiteUse use : sites) {
      withinOneMethod += isReleasedInSameMethod(use) ? use.acquires() : 0;
    }
    return creation.removable()
        && (counts.peakInUse() <= FEW_IN_USE || 2 * withinOneMethod > counts.acquires());
  }

  /** {@link #garbageSaved} in words, such as {@code up to 4.8 MB} or {@code unknown}. */
  public String savedInWords() {
    if (!creation.measured() && counts.reused() > 0) {
      return "unknown";
    }
    return (savingIsUpperBound() && garbageSaved() > 0 ? "up to " : "")
        + Formats.bytes(garbageSaved());
  }

  /** Whether {@link Counts#bytesInUse} is a figure. It is not for pooled objects or disposables. */
  public boolean knowsBytesInUse() {
    return facts.resource() && (counts.bytesInUse() > 0 || counts.inUse() == 0);
  }

  /** Bytes in idle objects at the end of an average run. */
  public long idleBytes() {
    return counts.idle() * bytesEach() / runs;
  }

  /** Whether the game would have made about as many objects without the pool. */
  public boolean savesNothing() {
    return !facts.resource()
        && counts.created() >= (long) FAIR_TRIAL * runs
        && counts.reuseRate() < 0.01;
  }

  private boolean isReleasedInSameMethod(SiteUse acquiring) {
    Site at = acquiring.site();
    if (at == null || acquiring.acquires() == 0 || acquiring.inUse() > FEW_IN_USE) {
      return false;
    }
    long releases = 0;
    for (SiteUse use : sites) {
      Site other = use.site();
      boolean same =
          other != null
              && other.className().equals(at.className())
              && other.method().equals(at.method());
      releases += same ? use.releases() : 0;
    }
    return 2 * releases > acquiring.acquires();
  }
}
