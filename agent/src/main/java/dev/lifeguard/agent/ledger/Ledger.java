package dev.lifeguard.agent.ledger;

import static dev.lifeguard.agent.ledger.counters.LedgerStatus.STATUS;
import static dev.lifeguard.agent.ledger.counters.PoolCountersRegistry.REGISTRY;

import dev.lifeguard.agent.ledger.calls.CallCounterTable;
import dev.lifeguard.agent.ledger.calls.DeferredCalls;
import dev.lifeguard.agent.ledger.calls.ThreadState;
import dev.lifeguard.agent.ledger.counters.DroppedObjects;
import dev.lifeguard.agent.ledger.counters.LedgerListener;
import dev.lifeguard.agent.ledger.counters.MultiOwnerState;
import dev.lifeguard.agent.ledger.counters.PoolCounters;
import dev.lifeguard.agent.ledger.counters.PoolType;
import dev.lifeguard.agent.ledger.counters.SiteCounters;
import dev.lifeguard.agent.ledger.objects.CountedState;
import dev.lifeguard.agent.ledger.objects.ObjectState;
import dev.lifeguard.agent.ledger.objects.ObjectStates;
import dev.lifeguard.agent.ledger.objects.PooledClass;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Starts and stops the ledger, and lets it be read from outside the game's threads. */
public final class Ledger {

  private Ledger() {}

  /**
   * Without {@code everyOperation}, the listener is called for a sample of acquires and releases.
   */
  public static void start(LedgerListener listener, boolean everyOperation) {
    forget();
    ObjectStates.listener = new DroppedObjects();
    STATUS.listener = listener;
    STATUS.reportsEveryOperation = everyOperation;
    STATUS.running = true;
  }

  /** Stops counting. What has been counted can still be read. */
  public static void stop() {
    STATUS.stop(null);
    ThreadState.forgetAll();
  }

  /** Gives back the memory of a stopped ledger. */
  public static void forget() {
    ThreadState.forgetAll();
    DeferredCalls.QUEUE.clear();
    ObjectStates.clear();
    MultiOwnerState.forgetAll();
    REGISTRY.clear();
    PoolType.forgetPools();
    STATUS.clock = 0;
    STATUS.failure = null;
  }

  /** What a hook threw, if anything. Whoever finds one should {@link #stop} the ledger. */
  public static @Nullable Throwable failure() {
    return STATUS.failure;
  }

  /** Stops counting, because the counts can no longer be trusted. */
  public static void fail(Throwable thrown) {
    STATUS.stop(thrown);
  }

  /** The listener can afford stack walks again, so calls with no site should ask it for one. */
  public static void retryUnknownSites() {
    CallCounterTable.closeUnknownSites();
  }

  /** Acquires from all pools so far, a little behind. */
  public static long clock() {
    return STATUS.clock;
  }

  /**
   * The counters of the pool that has the object, idle or in use; null if none or several have it.
   */
  public static @Nullable PoolCounters holderOf(ObjectState state) {
    return REGISTRY.find(Math.abs(state.holder));
  }

  public static List<PoolCounters> allCounters() {
    DeferredCallReplay.catchUp();
    return REGISTRY.all();
  }

  /** The state of any object, or null if no pool has had it. */
  public static @Nullable ObjectState stateOf(Object object) {
    PooledClass pooledClass = PooledClass.ifPooled(object.getClass());
    return pooledClass == null ? null : pooledClass.find(object);
  }

  /** Visits the state of every object that is alive, and counts those that have been collected. */
  public static void forEachObject(Consumer<ObjectState> visitor) {
    ObjectStates.forEach(visitor);
  }

  /** Sets {@link SiteCounters#inUse} for these pools. One thread at a time. */
  public static void countInUseBySite(List<PoolCounters> pools) {
    for (PoolCounters pool : pools) {
      for (SiteCounters site : pool.sites()) {
        site.inUse = 0;
        site.bytesInUse = 0;
      }
    }
    forEachObject(
        state -> {
          PoolCounters pool = REGISTRY.find(state.holder);
          if (pool != null) {
            SiteCounters site = pool.site(state.acquireSite());
            site.inUse++;
            site.bytesInUse += state instanceof CountedState counted ? counted.bytes : 0;
          }
        });
    for (MultiOwnerState.Lease lease : MultiOwnerState.allLeases()) {
      lease.poolCounters().site(lease.site()).inUse++;
    }
  }
}
