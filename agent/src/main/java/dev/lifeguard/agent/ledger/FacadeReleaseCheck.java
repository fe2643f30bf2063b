package dev.lifeguard.agent.ledger;

import dev.lifeguard.agent.ledger.base.ContainerReader;
import dev.lifeguard.agent.ledger.calls.CallCounter;
import dev.lifeguard.agent.ledger.calls.CallCounterTable;
import dev.lifeguard.agent.ledger.calls.DeferredCalls;
import dev.lifeguard.agent.ledger.calls.SlowPath;
import dev.lifeguard.agent.ledger.calls.ThreadState;
import dev.lifeguard.agent.ledger.objects.ObjectState;
import jdk.internal.vm.annotation.ForceInline;
import org.jspecify.annotations.Nullable;

/**
 * Detects a release that never reached a pool, as when {@code Pools.free} has no pool for the
 * object. It checks as the method returns.
 */
final class FacadeReleaseCheck {
  private FacadeReleaseCheck() {}

  @ForceInline
  static void routed(ThreadState threadState, int type, @Nullable Object object, int site) {
    CallCounter last = CallCounterTable.recent(threadState, type, site);
    if (object == null || (last != null && last.releases > 0 && last.isOwn(object))) {
      return; // This line's releases of that class do reach a pool.
    }
    ObjectState state = RareHooks.currentState(object);
    // If this site did release it, another thread has acquired it since.
    if (state != null && state.inUse() && (site == 0 || state.releasedAt != site)) {
      SlowPath.ignored(state, site);
    }
  }

  static void routedEach(int type, @Nullable Object container, int site) {
    @Nullable Object[] objects = container == null ? null : ContainerReader.elements(container);
    if (container != null && objects != null) {
      for (int i = ContainerReader.count(container, objects) - 1; i >= 0; i--) {
        routed(ThreadState.current(), type, objects[i], site);
      }
    }
  }

  /**
   * Returns the site, and above it this thread's releases there so far. The object's own state
   * could not show a release, since another thread may have it again by then.
   */
  static long mayDrop(
      ThreadState threadState, int type, @Nullable Object pool, @Nullable Object object) {
    CallCounter counter =
        pool == null ? null : Hooks.counterFor(threadState, type, threadState.site, pool);
    if (counter == null || object == null) {
      return 0;
    }
    threadState.site = counter.site();
    return mark(counter, object);
  }

  static void mayHaveDropped(int type, @Nullable Object pool, @Nullable Object object, long mark) {
    CallCounter counter =
        pool == null ? null : Hooks.counterFor(ThreadState.current(), type, (char) mark, pool);
    // A release inside that had to be deferred has not changed the mark.
    if (counter != null
        && object != null
        && mark(counter, object) == mark
        && !DeferredCalls.QUEUE.blocks()) {
      counter.release(pool, object, type);
    }
  }

  private static long mark(CallCounter counter, Object object) {
    CallCounter own = counter.of(object);
    return (own == null ? 0 : own.releases) << Character.SIZE | counter.site();
  }
}
