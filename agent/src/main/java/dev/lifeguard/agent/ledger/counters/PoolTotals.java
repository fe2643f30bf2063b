package dev.lifeguard.agent.ledger.counters;

/** A snapshot of one pool's counts. The fields are those of the pool statistics event. */
public final class PoolTotals {
  public long acquires;
  public long releases;
  public long created;
  public long discarded;
  public long swept;
  public long inUse;
  public long peakInUse;
  public long recentPeakInUse;
  public long idle;
  public long lost;
  public long bytesInUse;
  public int max = -1;
  public boolean discardsExact = true;

  /** Peaks are not added, since they need not have come at one time. */
  public void add(PoolTotals other) {
    acquires += other.acquires;
    releases += other.releases;
    created += other.created;
    discarded += other.discarded;
    swept += other.swept;
    inUse += other.inUse;
    idle += other.idle;
    lost += other.lost;
    bytesInUse += other.bytesInUse;
    peakInUse = Math.max(peakInUse, other.peakInUse);
    recentPeakInUse = Math.max(recentPeakInUse, other.recentPeakInUse);
    max = Math.max(max, other.max);
    discardsExact &= other.discardsExact;
  }
}
