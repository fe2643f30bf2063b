package dev.lifeguard.agent.ledger.counters;

import dev.lifeguard.agent.ledger.objects.CountedState;
import dev.lifeguard.agent.ledger.objects.ObjectState;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What one site did with one pool, over all threads. Its {@link PoolCounters} guards it. */
public final class SiteCounters {
  public final int site;

  /** Counts as of the last {@link PoolCounters#read}. */
  public long acquires;

  public long releases;

  /** See {@link CallCounts#handovers}. */
  public long handovers;

  /** Objects from here that were in use at the last {@code Ledger.countInUseBySite}. */
  public long inUse;

  /** Objects from here that were collected while in use, and those of them that had each mark. */
  public long collected;

  public long collectedAbandoned;
  public long collectedPiledUp;

  /** The states of a few collected objects that no search had marked; null if there are none. */
  @Nullable List<ObjectState> collectedExamples;

  long mergedAcquires;
  long mergedReleases;
  long mergedHandovers;

  /** Null until an object with a reference count is lost. */
  public volatile @Nullable LostReferences lostReferences;

  /** The bytes of those that were in use at the last {@code Ledger.countInUseBySite}. */
  public long bytesInUse;

  /** The bytes of those that were collected while in use. */
  public long bytesCollected;

  SiteCounters(int site) {
    this.site = site;
  }

  public void noteLost(ObjectState state) {
    if (state instanceof CountedState counted) {
      LostReferences lost = lostReferences == null ? new LostReferences() : lostReferences;
      lost.add(counted);
      lostReferences = lost;
    }
  }
}
