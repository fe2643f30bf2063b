package dev.lifeguard.agent.ledger;

import java.util.List;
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

  /** Is told of each object that is in use. */
  public interface Census {
    /** The stamp is the account's clock at the acquire, or NaN if the object is beyond judging. */
    void inUse(PoolCounters poolCounters, int site, float stamp);
  }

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

  /** Visits every object in use, and books those that have been collected. */
  public static void takeCensus(Census census) {
    PooledClass.RECENT_STATES.promoteInUse();
    PooledClass.STATES.sweep(
        state -> {
          PoolCounters poolCounters = PoolCountersRegistry.find(state.holder);
          if (poolCounters != null) {
            census.inUse(poolCounters, state.acquiredAt, state.stamp);
          }
        });
    for (MultiOwnerState.Lease lease : MultiOwnerState.allLeases()) {
      census.inUse(lease.poolCounters(), lease.site(), Float.NaN);
    }
  }
}
