package dev.lifeguard.agent.ledger.calls;

import static dev.lifeguard.agent.ledger.base.UnsafeFields.UNSAFE;
import static dev.lifeguard.agent.ledger.counters.LedgerStatus.STATUS;

import dev.lifeguard.agent.ledger.base.WeakIdentityTable;
import dev.lifeguard.agent.ledger.counters.PoolCounters;
import dev.lifeguard.agent.ledger.counters.WatchedPool;
import dev.lifeguard.agent.ledger.objects.InUseList;
import dev.lifeguard.agent.ledger.threads.WatchedThread;
import java.util.Arrays;
import java.util.function.Consumer;
import jdk.internal.vm.annotation.Contended;
import jdk.internal.vm.annotation.DontInline;
import jdk.internal.vm.annotation.ForceInline;
import org.jspecify.annotations.Nullable;

/**
 * One thread's table of counters, and the lookup of the current thread's. Only that thread writes
 * it.
 */
public final class ThreadState extends WatchedThread {

  private static final int THREADS_BETWEEN_PURGES = 1024;

  /** The id from which a purge is worth its cost again, when many threads are alive. */
  private static long nextPurge;

  private static final WeakIdentityTable<ThreadState> ALL = new WeakIdentityTable<>(true);

  /** Quicker than a thread local, and leaves nothing in the game's threads. */
  private static final @Nullable ThreadState[] RECENT = new ThreadState[512];

  /** For threads that cannot get their own, once nothing is counted any more. */
  private static final ThreadState FALLBACK = new ThreadState(Thread.currentThread());

  /**
   * Quicker still, for the first thread to come, which does nearly all of most games' work. No
   * busier one replaces it, since each change makes the JIT compile all woven code again.
   */
  static @Nullable ThreadState first;

  private static boolean anyHasCome;

  private boolean busy;

  public final CallCounterTable callCounters = new CallCounterTable(this);

  /** The game's call in progress that may change a reference count, or 0. */
  @Contended("written")
  public int referenceSite;

  /** While a library makes a slice: the game's line that last had the whole, or 0. */
  @Contended("written")
  public char parentSite;

  public long sweepStart;
  public long swept;
  public @Nullable PoolCounters sweptFrom;

  /** What this thread holds of pools that are per thread. */
  private @Nullable InUseList inUseList;

  private ThreadState(Thread thread) {
    super(thread);
  }

  @ForceInline
  public static ThreadState current() {
    long threadId = UNSAFE.getLong(Thread.currentThread(), THREAD_ID);
    ThreadState threadState = first;
    if (threadState != null && threadState.threadId == threadId) {
      return threadState;
    }
    threadState = RECENT[(int) threadId & (RECENT.length - 1)];
    return threadState != null && threadState.threadId == threadId ? threadState : find();
  }

  @DontInline
  private static ThreadState find() {
    Thread thread = Thread.currentThread();
    ThreadState threadState = ALL.find(thread);
    if (threadState == null) {
      try {
        threadState = ALL.add(thread, new ThreadState(thread));
        if (threadState.id % THREADS_BETWEEN_PURGES == 0 && threadState.id >= nextPurge) {
          purgeEnded(threadState.id);
        }
      } catch (OutOfMemoryError failure) {
        // A caller passes its site with no handler round it.
        STATUS.stop(failure);
        return FALLBACK;
      }
    }
    RECENT[(int) threadState.threadId & (RECENT.length - 1)] = threadState;
    if (!anyHasCome) {
      anyHasCome = true;
      first = threadState;
    }
    return threadState;
  }

  /**
   * Lets the states of ended threads go without waiting for a collection, which would copy them.
   */
  private static void purgeEnded(int newestId) {
    ALL.sweep(
        new Consumer<ThreadState>() {
          @Override
          public void accept(ThreadState threadState) {
            if (threadState.threadEnded()) {
              threadState.clear();
            }
          }
        });
    nextPurge = newestId + ALL.size() / 2;
  }

  public static void forgetAll() {
    ALL.clear();
    Arrays.fill(RECENT, null);
    CallCounterTable.forgetRecent();
    first = null;
    anyHasCome = false;
  }

  /** Called now and then by a thread that acquires a great deal. */
  void isBusy() {
    busy = true;
    ThreadState other = first;
    if (other != null && other != this && other.busy) {
      // This thread's looks at that state would keep pulling its cache lines from its owner.
      first = null;
    }
  }

  public InUseList inUseListOf(WatchedPool pool) {
    if (!pool.type.perThread) {
      return pool.inUseList;
    }
    if (inUseList == null) {
      inUseList = new InUseList();
    }
    return inUseList;
  }
}
