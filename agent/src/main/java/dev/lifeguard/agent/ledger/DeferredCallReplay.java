package dev.lifeguard.agent.ledger;

import dev.lifeguard.agent.ledger.base.StackHeadroom;
import dev.lifeguard.agent.ledger.calls.CallCounter;
import dev.lifeguard.agent.ledger.calls.DeferredCalls;
import dev.lifeguard.agent.ledger.calls.ThreadState;
import org.jspecify.annotations.Nullable;

/** Counts the {@link DeferredCalls}, in order, on the first thread that has enough stack. */
final class DeferredCallReplay {
  private DeferredCallReplay() {}

  /** Returns false if calls are still waiting, because this thread has too little stack too. */
  static boolean catchUp() {
    DeferredCalls queue = DeferredCalls.QUEUE;
    if (!queue.blocks()) {
      return true;
    }
    synchronized (queue) {
      try {
        StackHeadroom.requireForCounting();
        queue.replayer = Thread.currentThread();
        for (int i = queue.first; i < queue.end; i = ++queue.first) {
          count(queue.kinds[i], queue.types[i], queue.sites[i], queue.pools[i], queue.objects[i]);
        }
        if (queue.overflowed) {
          Ledger.fail(new StackOverflowError());
        }
        queue.clear();
        return true;
      } catch (StackOverflowError tooLittleStack) {
        return false;
      } finally {
        queue.replayer = null;
      }
    }
  }

  private static void count(
      int kind, int type, int site, @Nullable Object pool, @Nullable Object object) {
    switch (kind) {
      case DeferredCalls.ACQUIRE -> acquired(pool, object);
      case DeferredCalls.FORWARDED_ACQUIRE -> RareHooks.forwarded(type, pool, object, site);
      case DeferredCalls.RELEASE -> Hooks.release(ThreadState.current(), type, site, pool, object);
      case DeferredCalls.RELEASE_ALL -> BulkRelease.releaseAll((CallCounter) pool);
      case DeferredCalls.RELEASE_BY_FLAG -> RareHooks.releaseByFlag(object, type, site);
      case DeferredCalls.CREATE -> RareHooks.created(type, pool, object);
      default -> FailedReleases.interrupted(object);
    }
  }

  /** The counter of the thread that acquired must not be written by another thread. */
  private static void acquired(@Nullable Object counter, @Nullable Object object) {
    if (counter instanceof CallCounter original && object != null) {
      ThreadState.current().callCounters.findOrAdd(original.key, original.pool).acquire(object);
    }
  }
}
