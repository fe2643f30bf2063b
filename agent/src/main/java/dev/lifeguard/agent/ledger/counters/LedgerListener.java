package dev.lifeguard.agent.ledger.counters;

import dev.lifeguard.agent.ledger.objects.CountedState;
import dev.lifeguard.agent.ledger.objects.ObjectState;
import dev.lifeguard.agent.ledger.threads.ThreadVisit;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The ledger's callbacks, which run on the game's thread and off the fast path. Sites are ids, and
 * 0 is an unknown one. By default it does nothing.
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

  /** The game's line that is creating, disposing or using a disposable, or 0. */
  default int findSiteOfDisposable(PoolType type) {
    return 0;
  }

  default void usedAfterDispose(PoolCounters poolCounters, ObjectState state) {}

  /** The current call, in case {@link #tookTurns} has to name it later. */
  default @Nullable ThreadVisit describeCall(WatchedPool pool, int site) {
    return null;
  }

  /**
   * The locks that the current thread may hold. Asked once, when a second thread comes to a pool.
   */
  default List<Object> heldLocks(WatchedPool pool, int site) {
    return List.of();
  }

  default void firstUse(PoolCounters poolCounters, Object object) {}

  /** A discovered pool has been seen to work as one. */
  default void confirmed(WatchedPool pool) {}

  /**
   * Called for each acquire, or for an ever sparser sample that includes each site's first. Returns
   * whether it must be called for this object's release too. {@code count} is the thread's acquires
   * at this site since the last call, with this one.
   */
  default boolean acquired(
      PoolCounters poolCounters, int site, Object object, ObjectState state, long count) {
    return false;
  }

  /** Called for each release that leaves the fast path. {@code count} is as for an acquire. */
  default void released(
      PoolCounters poolCounters, int site, Object object, ObjectState state, long count) {}

  default void swept(PoolCounters poolCounters, long objects, long nanos) {}

  /** For a wrong pool, {@code from} is the pool that the object came from. */
  default void misused(
      Misuse misuse,
      PoolCounters poolCounters,
      ObjectState state,
      int site,
      int releasedAt,
      int acquiredAt,
      @Nullable PoolCounters from) {}

  /** More references are being released than the object has. The site is 0 in a library's call. */
  default void releasedTooOften(PoolCounters poolCounters, CountedState state, int site) {}

  /** An object whose reference count is zero is being used or retained. */
  default void usedWithoutReference(PoolCounters poolCounters, CountedState state, int site) {}

  /** An object that was released twice has just got a second owner at this site. */
  default void sharedAfterDoubleRelease(ObjectState state, int site) {}

  /** The current thread entered while another, if known, was inside. */
  default void overlapped(
      WatchedPool pool, int site, @Nullable String otherThread, int otherSite) {}

  /** The current thread is back, and a visitor used the pool in between, with no lock in common. */
  default void tookTurns(
      WatchedPool pool, String visitor, int visitorSite, @Nullable String visitorStack, int site) {}

  /** An acquire failed while this thread holds {@code held} objects from {@code acquiredAt}. */
  default void exhausted(PoolCounters poolCounters, int site, int acquiredAt, int held) {}

  default void tooManyPools(int limit) {}
}
