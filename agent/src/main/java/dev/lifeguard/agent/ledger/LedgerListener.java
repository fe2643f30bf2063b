package dev.lifeguard.agent.ledger;

import org.jspecify.annotations.Nullable;

/**
 * Hears from the ledger, on the game's thread and off the fast path. Sites are ids, and 0 is an
 * unknown one. By default it does nothing.
 */
public interface LedgerListener {
  /** Where a pool that is seen for the first time was made. Without {@code withLine}, its class. */
  default @Nullable PoolOrigin originOf(PoolType type, Object pool, boolean withLine) {
    return null;
  }

  /** The site of a call that brought none, or 0. */
  default int findSite(WatchedPool pool) {
    return 0;
  }

  /** Whatever {@link #tookTurns} will later need to know of the current call. */
  default @Nullable Object describeCall(WatchedPool pool, int site) {
    return null;
  }

  default void firstUse(PoolCounters poolCounters, Object object) {}

  /** A discovered pool has been seen to work as one. */
  default void confirmed(WatchedPool pool) {}

  /**
   * Hears of each acquire, or of a thinning sample that includes each site's first. Returns whether
   * it wants to hear of this object's release too.
   */
  default boolean acquired(PoolCounters poolCounters, int site, Object object, ObjectState state) {
    return false;
  }

  default void released(PoolCounters poolCounters, int site, Object object, ObjectState state) {}

  default void swept(PoolCounters poolCounters, long objects, long nanos) {}

  /** For a wrong pool, {@code from} is the account that the object came from. */
  default void misused(
      Misuse misuse,
      PoolCounters poolCounters,
      ObjectState state,
      int site,
      int releasedAt,
      int acquiredAt,
      @Nullable PoolCounters from) {}

  /** An object that was released twice has just got a second owner at this site. */
  default void sharedAfterDoubleRelease(ObjectState state, int site) {}

  /** The current thread entered while another, if known, was inside. */
  default void overlapped(
      WatchedPool pool, int site, @Nullable String otherThread, int otherSite) {}

  /** The current thread is back, and a visitor used the pool in between. */
  default void tookTurns(
      WatchedPool pool, String visitor, int visitorSite, @Nullable Object visit, int site) {}

  /** An acquire failed while this thread holds {@code held} objects from {@code acquiredAt}. */
  default void exhausted(PoolCounters poolCounters, int site, int acquiredAt, int held) {}

  default void tooManyPools(int limit) {}
}
