package dev.lifeguard.agent.ledger;

import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Starts and stops the ledger, and lets it be read from outside the game's threads. */
public final class Ledger {
  private static final LedgerListener NO_LISTENER = new LedgerListener() {};

  /** Acquires from all pools, a little behind. */
  public static long clock;

  static volatile LedgerListener listener = NO_LISTENER;
  static volatile boolean running;
  static boolean reportsEveryOperation;
  private static volatile @Nullable Throwable failure;

  private Ledger() {}

  /** With {@code all}, the observer hears of every operation. */
  public static void start(LedgerListener listening, boolean all) {
    forget();
    initialiseClasses();
    listener = listening;
    reportsEveryOperation = all;
    running = true;
  }

  /** An initialiser that ran out of stack inside a hook would leave its class unusable. */
  private static void initialiseClasses() {
    for (Class<?> type :
        List.of(
            ContainerReader.class,
            HeapBudget.class,
            Misuse.class,
            ObjectState.class,
            PoolClass.class,
            StackHeadroom.class,
            StrictAccess.class,
            WatchedPool.class)) {
      UnsafeFields.UNSAFE.ensureClassInitialized(type);
    }
  }

  /** Stops counting. What has been counted can still be read. */
  public static void stop() {
    running = false;
    listener = NO_LISTENER;
    ThreadState.forgetAll();
  }

  /** Gives back the memory of a stopped ledger. */
  @SuppressWarnings("StaticAssignmentOfThrowable")
  public static void forget() {
    ThreadState.forgetAll();
    DeferredCalls.QUEUE.clear();
    PooledClass.forgetStates();
    MultiOwnerState.forgetAll();
    PoolCountersRegistry.clear();
    PoolType.forgetPools();
    clock = 0;
    failure = null;
  }

  /** What a hook threw, if anything. Whoever finds one should {@link #stop} the ledger. */
  public static @Nullable Throwable failure() {
    return failure;
  }

  /** May run with no stack or heap left, so it only sets fields. */
  @SuppressWarnings("StaticAssignmentOfThrowable")
  public static void fail(Throwable thrown) {
    if (running) {
      failure = thrown;
    }
    running = false;
    listener = NO_LISTENER;
  }

  /** The observer can afford stack walks again, so calls with no site should ask it for one. */
  public static void retryUnknownSites() {
    CallCounterTable.closeUnknownSites();
  }

  public static List<PoolCounters> allCounters() {
    DeferredCallReplay.catchUp();
    return PoolCountersRegistry.all();
  }

  /** The state of any object, or null if no pool has had it. */
  public static @Nullable ObjectState stateOf(Object object) {
    PooledClass pooledClass = PooledClass.ifPooled(object.getClass());
    return pooledClass == null ? null : pooledClass.find(object);
  }

  /** Visits the state of every object that is alive, and counts those that have been collected. */
  public static void forEachObject(Consumer<ObjectState> visitor) {
    PooledClass.RECENT_STATES.promoteInUse();
    PooledClass.STATES.sweep(visitor);
  }

  /** Sets {@link SiteCounters#inUse} for these pools. One thread at a time. */
  public static void countInUseBySite(List<PoolCounters> pools) {
    for (PoolCounters pool : pools) {
      for (SiteCounters site : pool.sites()) {
        site.inUse = 0;
      }
    }
    forEachObject(
        state -> {
          PoolCounters pool = PoolCountersRegistry.find(state.holder);
          if (pool != null) {
            pool.site(state.acquiredAt).inUse++;
          }
        });
    for (MultiOwnerState.Lease lease : MultiOwnerState.allLeases()) {
      lease.poolCounters().site(lease.site()).inUse++;
    }
  }
}
