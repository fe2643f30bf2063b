package dev.lifeguard.agent.ledger;

import org.jspecify.annotations.Nullable;

/** What one site did with one account, over all threads. Times are on the account's clock. */
public final class SiteCounters {
  public final int site;

  /** Counts as of the last {@link PoolCounters#read}. */
  public long acquires;

  public long releases;

  /** Objects acquired here that were collected while in use. */
  public long lost;

  /** Null until one is lost. Guarded by the account. */
  public @Nullable LostStamps lostStamps;

  /** When it first acquired. */
  public float since = Float.NaN;

  /** The longest that an object from here stayed out and still came back. */
  public float longest;

  /** Where the observer keeps what it makes of this book. */
  public @Nullable Object notes;

  long mergedAcquires;
  long mergedReleases;

  SiteCounters(int site) {
    this.site = site;
  }
}
