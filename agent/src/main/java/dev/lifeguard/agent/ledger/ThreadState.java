package dev.lifeguard.agent.ledger;

import static dev.lifeguard.agent.ledger.UnsafeFields.UNSAFE;

import java.util.Arrays;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import jdk.internal.vm.annotation.Contended;
import jdk.internal.vm.annotation.DontInline;
import jdk.internal.vm.annotation.ForceInline;
import org.jspecify.annotations.Nullable;

/** One thread's side of the ledger. Only that thread counts in it. */
final class ThreadState extends WeakIdentityKey {
  /** Bits of {@link #inside}: the call is a sweep, or takes objects away from their owners. */
  static final long SWEEPING = 1L << 16;

  static final long RECLAIMING = 1L << 17;

  /** A bit of {@link #inside}: what the call destroys is broken. */
  static final long INVALIDATING = 1L << 18;

  /** Read directly, because a game's thread may override {@code getId}. */
  private static final long THREAD_ID = UNSAFE.objectFieldOffset(Thread.class, "tid");

  private static final long INSIDE = UNSAFE.objectFieldOffset(ThreadState.class, "inside");

  /** Two busy threads must not keep taking the lead from each other. */
  private static final int CHALLENGES_TO_WIN = 64;

  private static final int THREADS_BETWEEN_PURGES = 1024;

  /** The id from which a purge is worth its cost again, when many threads are alive. */
  private static long nextPurge;

  private static final AtomicInteger IDS = new AtomicInteger();
  private static final WeakIdentityTable<ThreadState> ALL = new WeakIdentityTable<>(true);

  /** Quicker than a thread local, and leaves nothing in the game's threads. */
  private static final @Nullable ThreadState[] RECENT = new ThreadState[512];

  /** For threads that cannot get their own, once nothing is counted any more. */
  private static final ThreadState FALLBACK = new ThreadState(Thread.currentThread());

  /** Quicker still, for the one thread that does nearly all of a game's work. */
  static @Nullable ThreadState busiest;

  /** Spares other threads a look at that lane, which would pull its cache lines from its owner. */
  private static long busiestId;

  final int id = IDS.incrementAndGet();
  final String threadName;
  final CallCounterTable callCounters = new CallCounterTable(this);
  final long threadId;

  /**
   * The site of the call that is about to be made, from the caller's store to the callee's take.
   */
  @Contended("written")
  int site;

  /** The pool and site of the innermost pool call in progress, or 0. */
  @Contended("written")
  long inside;

  /** How often others have been busy since this thread was. */
  private int challenges;

  long sweepStart;
  long swept;
  @Nullable PoolCounters sweptFrom;

  /** What this thread holds of pools that are per thread. */
  private @Nullable InUseList inUseList;

  private ThreadState(Thread thread) {
    super(thread);
    threadId = UNSAFE.getLong(thread, THREAD_ID);
    threadName = thread.getName();
  }

  @ForceInline
  static ThreadState current() {
    long threadId = UNSAFE.getLong(Thread.currentThread(), THREAD_ID);
    ThreadState threadState = busiest;
    if (threadId == busiestId && threadState != null && threadState.threadId == threadId) {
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
        Ledger.fail(failure);
        return FALLBACK;
      }
    }
    RECENT[(int) threadState.threadId & (RECENT.length - 1)] = threadState;
    if (busiest == null) {
      threadState.becomeBusiest();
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

  /** Whether more than one thread has ever come to a pool. */
  static boolean areSeveral() {
    return IDS.get() > FALLBACK.id + 1;
  }

  static void forgetAll() {
    ALL.clear();
    Arrays.fill(RECENT, null);
    CallCounterTable.forgetRecent();
    busiest = null;
  }

  static long inside(int pool, int site) {
    return (long) pool << Integer.SIZE | site;
  }

  static int poolOf(long inside) {
    return (int) (inside >>> Integer.SIZE);
  }

  static int siteOf(long inside) {
    return (char) inside;
  }

  @ForceInline
  int takeSite() {
    int taken = site;
    site = 0;
    return taken;
  }

  /** Called now and then by a thread that acquires a great deal. */
  void isBusy() {
    ThreadState leader = busiest;
    if (leader == this) {
      challenges = 0;
    } else if (leader != null && ++leader.challenges > CHALLENGES_TO_WIN && Ledger.running) {
      becomeBusiest();
    }
  }

  private void becomeBusiest() {
    challenges = 0;
    busiest = this;
    busiestId = threadId;
  }

  /** For other threads to read. */
  long insideNow() {
    return UNSAFE.getLongVolatile(this, INSIDE);
  }

  boolean threadEnded() {
    return !(get() instanceof Thread thread && thread.isAlive());
  }

  InUseList inUseListOf(WatchedPool pool) {
    if (!pool.type.perThread) {
      return pool.inUseList;
    }
    if (inUseList == null) {
      inUseList = new InUseList();
    }
    return inUseList;
  }
}
