package dev.lifeguard.agent.ledger.strict;

import dev.lifeguard.agent.ledger.Ledger;
import dev.lifeguard.agent.ledger.base.StackHeadroom;
import dev.lifeguard.agent.ledger.base.WeakIdentityKey;
import dev.lifeguard.agent.ledger.base.WeakIdentityTable;
import java.util.ArrayList;
import org.jspecify.annotations.Nullable;

/**
 * Tracks whether one thread is inside a pool's code. Woven code calls {@link #enter} and {@link
 * #exit}.
 */
public final class PoolCallDepth extends WeakIdentityKey {
  /** A method that may release its own object, which is idle only once that method returns. */
  public static final int RELEASER = 1;

  /** A pool's own method: whatever it does to idle objects is no fault. */
  public static final int POOL = 1 << 16;

  private static final WeakIdentityTable<PoolCallDepth> ALL = new WeakIdentityTable<>(false);

  /** A cache of the last lookup. A race on it only costs another lookup in the table. */
  private static @Nullable PoolCallDepth recent;

  private final ArrayList<ObjectLifecycle> releasing = new ArrayList<>();
  private int depth;

  /** The quarantine is calling the pool, and must be let through. */
  boolean calledByQuarantine;

  /** The acquire that is being counted has passed the quarantine. */
  boolean passedQuarantine;

  /** Why the quarantine let the acquire in progress bypass it, or null. */
  @Nullable QuarantineRefusal refusal;

  /** The counters of the queue that it came through, and how many objects that queue holds. */
  @Nullable QuarantineCounts quarantineCounts;

  int held;

  /** The identity hash of the last object that a pool created. */
  int lastCreated;

  private PoolCallDepth(Thread thread) {
    super(thread);
  }

  /** A stack overflow is passed on, so that the pool's method, and with it the exit, never runs. */
  public static void enter(int weight) {
    try {
      PoolCallDepth callDepth = current();
      if (callDepth.depth == 0) {
        // An exit that overflowed would leave the thread in the pool for good, with nothing
        // checked.
        StackHeadroom.requireForOneCall();
      }
      callDepth.depth += weight;
    } catch (StackOverflowError notEntered) {
      throw notEntered;
    } catch (Throwable failure) {
      Ledger.fail(failure);
    }
  }

  public static void exit(int weight) {
    try {
      PoolCallDepth callDepth = current();
      callDepth.depth -= weight;
      if (callDepth.depth == 0 && !callDepth.releasing.isEmpty()) {
        callDepth.endReleases();
      }
    } catch (StackOverflowError unfinished) {
      // The releases that are left end at the next exit.
    } catch (Throwable failure) {
      Ledger.fail(failure);
    }
  }

  public static boolean isCurrentInPool() {
    return current().inPool();
  }

  static PoolCallDepth current() {
    Thread thread = Thread.currentThread();
    PoolCallDepth callDepth = recent;
    if (callDepth == null || !callDepth.refersTo(thread)) {
      callDepth = ALL.find(thread);
      callDepth = callDepth != null ? callDepth : ALL.add(thread, new PoolCallDepth(thread));
      recent = callDepth;
    }
    return callDepth;
  }

  boolean isCurrent() {
    return refersTo(Thread.currentThread());
  }

  boolean inPool() {
    return depth >= POOL;
  }

  /** The limit is for a pool method that runs the game's whole loop. */
  void endLater(ObjectLifecycle lifecycle) {
    if (depth == 0 || releasing.size() == 1 << 20) {
      lifecycle.endRelease(this);
    } else {
      releasing.add(lifecycle);
    }
  }

  private void endReleases() {
    for (int i = 0; i < releasing.size(); i++) {
      releasing.get(i).endRelease(this);
    }
    releasing.clear();
  }
}
