package dev.lifeguard.agent.ledger;

import static dev.lifeguard.agent.ledger.counters.LedgerStatus.STATUS;

import dev.lifeguard.agent.ledger.base.OwnCost;
import dev.lifeguard.agent.ledger.base.UnsafeFields;
import dev.lifeguard.agent.ledger.calls.CallCounter;
import dev.lifeguard.agent.ledger.calls.DeferredCalls;
import dev.lifeguard.agent.ledger.calls.ThreadState;
import dev.lifeguard.agent.ledger.counters.PoolCounters;
import dev.lifeguard.agent.ledger.counters.PoolType;
import dev.lifeguard.agent.ledger.objects.ObjectState;
import dev.lifeguard.agent.ledger.objects.ObjectStates;
import org.jspecify.annotations.Nullable;

/**
 * The methods that woven code calls for a disposable: a resource that its constructor acquires. The
 * ledger counts it like any pooled object, with the object's class as the pool.
 *
 * <p>A site of 0 means that a library or a subclass made the call, so the stack has to be walked.
 */
public final class DisposableHooks {
  private DisposableHooks() {}

  /** A constructor is returning. Each constructor in a chain calls this, and the first counts. */
  public static void constructed(Object object, int type, int site) {
    try {
      if (STATUS.running && RareHooks.currentState(object) == null) {
        CallCounter counter =
            Hooks.counterFor(ThreadState.current(), type, siteOf(type, site), object.getClass());
        if (counter != null) {
          counter.acquire(object);
        }
      }
    } catch (StackOverflowError notWatched) {
      // The object stays unknown, so its disposal is ignored too.
    } catch (Throwable failure) {
      Ledger.fail(failure);
    }
  }

  /** The method that disposes the object is starting. */
  public static void disposing(@Nullable Object object, int type, int site) {
    int releaseType = type | PoolType.REFUSES_MISUSE;
    try {
      if (object != null && STATUS.running && isWatched(object, type)) {
        Hooks.release(ThreadState.current(), releaseType, siteOf(type, site), null, object);
      }
    } catch (StackOverflowError notCounted) {
      DeferredCalls.QUEUE.add(DeferredCalls.RELEASE, releaseType, site, null, object);
    } catch (Throwable failure) {
      Ledger.fail(failure);
    }
  }

  /** At the strict level, code is about to use what the object owns. */
  public static void using(@Nullable Object object) {
    try {
      ObjectState state =
          object != null && STATUS.running ? ObjectStates.find(object, UnsafeFields.NONE) : null;
      PoolCounters holder = state != null && state.idle() ? Ledger.holderOf(state) : null;
      if (state != null && holder != null && holder.pool.type.disposable) {
        STATUS.listener.usedAfterDispose(holder, state);
      }
    } catch (StackOverflowError notChecked) {
      // Only this one check is lost.
    } catch (Throwable failure) {
      Ledger.fail(failure);
    }
  }

  /** False for a view, for an object from before an attach, and for one that a pool has taken. */
  private static boolean isWatched(Object object, int type) {
    ObjectState state = RareHooks.currentState(object);
    PoolCounters holder = state == null ? null : Ledger.holderOf(state);
    return holder != null && holder.pool.type == PoolType.of(type);
  }

  private static int siteOf(int type, int site) {
    if (site != 0) {
      return site;
    }
    long mark = OwnCost.begin();
    int walked = STATUS.listener.findSiteOfDisposable(PoolType.of(type));
    OwnCost.end(mark);
    return walked;
  }
}
