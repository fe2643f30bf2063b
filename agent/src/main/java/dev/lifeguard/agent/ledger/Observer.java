package dev.lifeguard.agent.ledger;

import org.jspecify.annotations.Nullable;

/**
 * Hears from the ledger, on the game's thread and off the fast path. Sites are ids, and 0 is an
 * unknown one. By default it does nothing.
 */
public interface Observer {
  /** Where a pool that is seen for the first time was made. */
  default @Nullable Object originOf(PoolType type, Object pool) {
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

  default void firstUse(Account account, Object object) {}

  /** A discovered pool has been seen to work as one. */
  default void confirmed(WatchedPool pool) {}

  /**
   * Hears of each acquire, or of a thinning sample that includes each site's first. Returns whether
   * it wants to hear of this object's release too.
   */
  default boolean acquired(Account account, int site, Object object) {
    return false;
  }

  default void released(Account account, int site, Object object) {}

  default void swept(Account account, long objects, long nanos) {}

  /** For a wrong pool, {@code from} is the account that the object came from. */
  default void misused(
      Misuse misuse,
      Account account,
      Entry entry,
      int site,
      int releasedAt,
      int acquiredAt,
      @Nullable Account from) {}

  /** An object that was released twice has just got a second owner at this site. */
  default void sharedAfterDoubleRelease(Entry entry, int site) {}

  /** The current thread entered while another, if known, was inside. */
  default void overlapped(
      WatchedPool pool, int site, @Nullable String otherThread, int otherSite) {}

  /** The current thread is back, and a visitor used the pool in between. */
  default void tookTurns(
      WatchedPool pool, String visitor, int visitorSite, @Nullable Object visit, int site) {}

  /** An acquire failed while this thread holds {@code held} objects from {@code acquiredAt}. */
  default void exhausted(Account account, int site, int acquiredAt, int held) {}

  default void tooManyPools(int limit) {}
}
