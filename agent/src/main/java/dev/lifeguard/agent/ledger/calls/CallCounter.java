package dev.lifeguard.agent.ledger.calls;

import static dev.lifeguard.agent.ledger.counters.LedgerStatus.STATUS;

import dev.lifeguard.agent.ledger.base.OwnCost;
import dev.lifeguard.agent.ledger.base.StackHeadroom;
import dev.lifeguard.agent.ledger.counters.CallCounts;
import dev.lifeguard.agent.ledger.counters.PoolCounters;
import dev.lifeguard.agent.ledger.counters.PoolSizeReader;
import dev.lifeguard.agent.ledger.counters.PoolType;
import dev.lifeguard.agent.ledger.counters.ThreadInUseCount;
import dev.lifeguard.agent.ledger.counters.WatchedPool;
import dev.lifeguard.agent.ledger.objects.ObjectState;
import dev.lifeguard.agent.ledger.objects.ObjectStates;
import dev.lifeguard.agent.ledger.objects.PooledClass;
import dev.lifeguard.agent.ledger.threads.ThreadHandoffs;
import dev.lifeguard.agent.ledger.threads.WatchedThread;
import jdk.internal.vm.annotation.DontInline;
import jdk.internal.vm.annotation.ForceInline;
import org.jspecify.annotations.Nullable;

/**
 * The fast path, which adds to one {@link CallCounts}: an idle object of this pool goes out, or one
 * that is in use comes back. {@link SlowPath} has the rest.
 *
 * <p>Woven code holds it for the length of a call. What the fast path needs is copied into this one
 * object, since each further object costs a load.
 */
public final class CallCounter extends CallCounts implements ThreadHandoffs.Counter {
  /** Equal to no caller. */
  private static final long CLOSED = -1;

  private static final int MAX_STEP = 4096;

  /** The site, and above it the woven id of the pool's type. */
  public final int key;

  /** The {@link #caller} who may use it unchecked. Another thread that takes its turn closes it. */
  long openTo = CLOSED;

  public final ThreadState threadState;
  public final WatchedPool pool;

  /** What {@link WatchedThread#inside} is during a call. */
  public final long inside;

  @SuppressWarnings("NullAway.Init")
  public PoolCounters poolCounters;

  @SuppressWarnings("NullAway.Init")
  ThreadInUseCount threadCount;

  /**
   * The value of {@link #releases} after the last release of an object that was not in use here.
   */
  public long lastIrregularRelease;

  /** The counter for the next class of object. */
  private @Nullable CallCounter next;

  /**
   * The values of {@link ObjectState#holder} for which an acquire, and a release, may take the fast
   * path.
   */
  private int idle = ObjectState.NEVER;

  private int inUse = ObjectState.NEVER;

  /**
   * The class, if it can never be unloaded. It is then quicker to compare than {@code pooledClass}.
   */
  private @Nullable Class<?> type;

  private long stateField;

  /** What an acquire writes to {@link ObjectState#stamp}, a little behind. */
  private int stamp;

  private long nextStampAt;

  /** Null unless a release must read the pool's size to learn of a discard. */
  private final @Nullable PoolSizeReader cap;

  private long clocked;
  private long reportedReleases;

  CallCounter(ThreadState threadState, int key, WatchedPool pool) {
    super(threadState, pool);
    this.threadState = threadState;
    this.key = key;
    this.pool = pool;
    inside =
        WatchedThread.inside(pool.id, site())
            | (((key >> Character.SIZE) & PoolType.INVALIDATES) != 0
                ? WatchedThread.INVALIDATING
                : 0);
    cap = pool.infersDiscards ? pool.sizeReader : null;
  }

  public static int key(int type, int site) {
    return (type & ~PoolType.REFUSES_MISUSE) << Character.SIZE | site;
  }

  @ForceInline
  static long caller(ThreadState threadState, int key) {
    return threadState.threadId << Integer.SIZE | key;
  }

  @Override
  public void open() {
    openTo = caller(threadState, key);
  }

  @Override
  public void close() {
    openTo = CLOSED;
  }

  @Override
  public boolean isOpen() {
    return openTo != CLOSED;
  }

  @ForceInline
  public char site() {
    return (char) key;
  }

  /** The counter for this object's class, or null if its pool is past the limit. */
  @ForceInline
  public @Nullable CallCounter of(Object object) {
    return isOwn(object) ? this : other(object);
  }

  /** Whether the object is in use in this counter's pool, as far as the fast path can tell. */
  @ForceInline
  public boolean hasInUse(Object object) {
    ObjectState state = isOwn(object) ? ObjectStates.find(object, stateField) : null;
    return state != null && state.holder == poolCounters.id;
  }

  @ForceInline
  public boolean isOwn(Object object) {
    Class<?> actual = object.getClass();
    return actual == type || pooledClass.refersTo(actual);
  }

  @ForceInline
  public void acquire(Object object) {
    CallCounter counter = of(object);
    if (counter != null) {
      counter.acquireOwn(object);
    }
  }

  /** {@code subject} is the pool, which is asked whether it is full. */
  @ForceInline
  public void release(@Nullable Object subject, Object object, int wovenId) {
    CallCounter counter = of(object);
    // Before the count, since a call after it could overflow the stack and have it counted twice.
    boolean full = room(subject) <= 0;
    if (counter != null && counter.releaseOwn(object, wovenId) && full) {
      counter.discards++;
    }
  }

  /** Whether it has had an object, and so belongs to a pool's counters. */
  @ForceInline
  public boolean hasClass() {
    return pooledClass != PooledClass.NONE;
  }

  /** For an object with a reference count, of any class. The counter must have a class. */
  @ForceInline
  public void acquireCounted(ObjectState state, Object object) {
    countAcquire(state, poolCounters.id, object);
  }

  /** For an object with a reference count that is in use. The counter must have a class. */
  @ForceInline
  public void releaseCounted(ObjectState state, Object object) {
    if (!releaseIfPlain(state)) {
      openFastReleases();
      countRelease(state, -poolCounters.id, 1, object);
    }
  }

  /** How many more idle objects the pool will keep; any number, if it reports its discards. */
  @ForceInline
  public long room(@Nullable Object subject) {
    return cap == null || subject == null ? Long.MAX_VALUE : cap.room(subject);
  }

  @ForceInline
  private void acquireOwn(Object object) {
    ObjectState state = ObjectStates.find(object, stateField);
    if (state != null && state.holder == idle) {
      countAcquire(state, -idle, object);
    } else {
      SlowPath.acquire(this, object);
    }
  }

  /** For an object of this counter's class. Returns false if the pool is known to refuse it. */
  @ForceInline
  public boolean releaseOwn(Object object, int wovenId) {
    ObjectState state = ObjectStates.find(object, stateField);
    return (state != null && releaseIfPlain(state))
        || SlowPath.release(this, object, (wovenId & PoolType.REFUSES_MISUSE) != 0);
  }

  @ForceInline
  private boolean releaseIfPlain(ObjectState state) {
    if (state.holder == inUse && (state.stamp & ObjectState.SAMPLED) == 0) {
      state.holder = -inUse;
      state.releasedAt = (char) key;
      threadCount.returned++;
      releases++;
      return true;
    }
    return false;
  }

  /** Calls nothing before the counts are written, so a stack overflow cannot leave half of them. */
  @ForceInline
  void countAcquire(ObjectState state, int holder, Object object) {

    state.holder = holder;
    state.acquiredAt = (char) key;
    state.stamp = stamp;
    long out = ++threadCount.taken - threadCount.returned;
    acquires++;
    try {
      if (out > threadCount.allowance) {
        threadCount.inUseCounter.exceeded(threadCount);
      }
      if (acquires > nextAcquireTick) {
        acquireTick(state, object);
      }
    } catch (StackOverflowError notSampled) {
      // The next acquire brings the peak and the sample up to date.
    }
  }

  /** Counts a release that took the slow path. */
  void countRelease(ObjectState state, int holder, int returned, Object object) {
    state.holder = holder;
    state.releasedAt = (char) key;
    threadCount.returned += returned;
    releases++;
    try {
      if (!threadCount.listed) {
        threadCount.inUseCounter.merge(threadCount);
      }
      long count = releases - reportedReleases;
      reportedReleases = releases;
      long mark = OwnCost.begin();
      STATUS.listener.released(poolCounters, site(), object, state, count);
      OwnCost.end(mark);
    } catch (StackOverflowError notSampled) {
      // The release has been counted, so it must not be deferred.
    }
  }

  /** Sends the next acquire and release of each class of object down the slow path. */
  void closeFastPaths() {
    for (CallCounter counter = this; counter != null; counter = counter.next) {
      counter.idle = ObjectState.NEVER;
      counter.inUse = ObjectState.NEVER;
    }
  }

  void openFastAcquires() {
    idle = pool.needsSlowPath() ? ObjectState.NEVER : -poolCounters.id;
  }

  void openFastReleases() {
    inUse = pool.needsSlowPath() || everyTime() ? ObjectState.NEVER : poolCounters.id;
  }

  @DontInline
  private @Nullable CallCounter other(Object object) {
    Class<?> actual = object.getClass();
    CallCounter last = this;
    for (CallCounter counter = next; counter != null; counter = counter.next) {
      if (counter.pooledClass.refersTo(actual)) {
        return counter;
      }
      last = counter;
    }
    StackHeadroom.requireForCounting();
    long mark = OwnCost.begin();
    PooledClass found = PooledClass.of(object);
    PoolCounters opened = pool.countersFor(found);
    if (opened == null) {
      return null;
    }
    CallCounter counter = this;
    if (pooledClass != PooledClass.NONE) {
      counter = new CallCounter(threadState, key, pool);
      last.next = counter;
    }
    counter.poolCounters = opened;
    counter.threadCount = opened.inUseCounter.countOf(threadState);
    counter.siteCounters = opened.site(site());
    counter.pooledClass = found;
    counter.type = found.isPermanent() ? actual : null;
    counter.stateField = found.stateField;
    opened.register(counter, object);
    OwnCost.end(mark);
    return counter;
  }

  /** The work that need not be done each time. It thins out as the count grows. */
  @DontInline
  private void acquireTick(ObjectState state, Object object) {

    long count = acquires - clocked;
    poolCounters.advance(count);
    if (count >= MAX_STEP) {
      threadState.isBusy();
    }
    clocked = acquires;
    long step = Math.min(MAX_STEP, acquires >> 7);
    if (acquires >= nextStampAt) {
      nextStampAt = acquires + step;
      stamp = ObjectState.stampFor(poolCounters.releasesSoFar());
      state.stamp = stamp;
    }
    nextAcquireTick = acquires + (everyTime() ? 0 : step);
    long mark = OwnCost.begin();
    if (STATUS.listener.acquired(poolCounters, site(), object, state, count) && !everyTime()) {
      // Its release takes the slow path, and so is in the sample too.
      state.stamp |= ObjectState.SAMPLED;
    }
    OwnCost.end(mark);
  }

  private boolean everyTime() {
    return STATUS.reportsEveryOperation || !threadCount.listed;
  }
}
