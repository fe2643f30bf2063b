package dev.lifeguard.agent.ledger.strict;

import dev.lifeguard.agent.ledger.counters.PoolCounters;
import dev.lifeguard.agent.ledger.counters.WatchedPool;
import org.jspecify.annotations.Nullable;

/** Receives the strict level's faults, on the game's thread. By default it does nothing. */
public interface StrictListener {
  /** Whether the release in progress was started by a library rather than by the game. */
  default boolean releasedByLibrary(int site, Object object) {
    return true;
  }

  /** Whether the release in progress was started by one of the object's own methods. */
  default boolean releasesItself(int site, Object object) {
    return false;
  }

  /**
   * An idle object, or the part of it in {@code path}, is being used. {@code call} is the game's
   * call that led here, if it is known; for the call itself it is the same as {@code probe}. It is
   * {@code harmless} if the object has released itself, and only reads what the reset left alone.
   */
  default void usedAfterRelease(
      ObjectLifecycle lifecycle,
      ProbeSite probe,
      @Nullable ProbeSite call,
      @Nullable String path,
      boolean harmless) {}

  /** Whether the idle object's pool has passed it from its list to the callback in progress. */
  default boolean isInCallbackOfPool(ObjectLifecycle lifecycle, ProbeSite cause) {
    return false;
  }

  /** A release is writing to an object that the pool has already handed to another thread. */
  default void resetAfterReuse(ObjectLifecycle lifecycle, ProbeSite probe, @Nullable String path) {}

  /** Returns whether that was the game's read, rather than a library's own. */
  default boolean readStale(
      ObjectLifecycle lifecycle, ProbeSite probe, @Nullable ProbeSite call, Stale stale) {
    return true;
  }

  /** Whether the pool is known to be one, and all that it does can be followed. */
  default boolean isJudged(WatchedPool pool) {
    return false;
  }

  /** Whether the caller of the acquire in progress makes an object when it gets none. */
  default boolean callerCreates() {
    return false;
  }

  /** The pool has reused an object without the quarantine that was asked for. */
  default void notQuarantined(PoolCounters poolCounters, QuarantineRefusal refusal) {}

  /** No access to objects of this class can be seen. */
  default void invisible(PoolCounters poolCounters, Class<?> type) {}

  /** A stale field. It is worked out only on request, since most are repeats. */
  interface Stale {
    String path();

    ProbeSite writer();

    /** As {@link FieldReader#shown} gives it. */
    @Nullable Object value();

    @Nullable Object freshValue();
  }
}
