package dev.lifeguard.agent.ledger;

import java.lang.ref.WeakReference;
import jdk.internal.vm.annotation.DontInline;
import jdk.internal.vm.annotation.ForceInline;
import org.jspecify.annotations.Nullable;

/**
 * What one thread did at one site with one pool, to which it refers, and one class of object. Woven
 * code holds it for the length of a call.
 *
 * <p>It has the fast path: an idle object of this pool goes out, or one that is in use comes back.
 * What that needs is copied into this one object, since each hop costs a load. {@link SlowPath} has
 * the rest.
 */
public final class CallCounter extends WeakReference<Object> {
  /** Equal to no caller. */
  static final long CLOSED = -1;

  private static final int MAX_STEP = 4096;

  /** The site, and above it the woven id of the pool's type. */
  final int key;

  /** The {@link #caller} who may use it unchecked. Another thread that takes its turn closes it. */
  long openTo = CLOSED;

  final ThreadState threadState;
  final WatchedPool pool;

  /** What {@link ThreadState#inside} is during a call. */
  final long inside;

  /** Until its first object comes, it has no kind, and no account, share or book. */
  PooledClass pooledClass = PooledClass.NONE;

  @SuppressWarnings("NullAway.Init")
  PoolCounters poolCounters;

  @SuppressWarnings("NullAway.Init")
  ThreadInUseCount threadCount;

  @SuppressWarnings("NullAway.Init")
  SiteCounters siteCounters;

  long acquires;
  long releases;
  long discards;

  /** New objects, in a pool that has no method which makes them. */
  long creates;

  /**
   * The value of {@link #releases} after the last release of an object that was not in use here.
   */
  long lastIrregularRelease;

  /** The tally for the next class of object. */
  private @Nullable CallCounter next;

  /** The holders for which an acquire, and a release, may take the fast path. */
  private int idle = ObjectState.NEVER;

  private int inUse = ObjectState.NEVER;

  /** The class, if it can never be unloaded. It is then quicker to compare than the kind. */
  private @Nullable Class<?> type;

  private long stateField;

  /** What an acquire writes to {@link ObjectState#stamp}, a little behind. */
  private int stamp;

  private long nextStampAt;

  private final boolean infersDiscards;
  private long clocked;

  /** The count of acquires past which the listener is called. Other threads may lower it. */
  long nextAcquireTick;

  CallCounter(ThreadState threadState, int key, WatchedPool pool) {
    super(pool.get());
    this.threadState = threadState;
    this.key = key;
    this.pool = pool;
    inside =
        ThreadState.inside(pool.id, site())
            | (((key >> Character.SIZE) & PoolType.INVALIDATES) != 0
                ? ThreadState.INVALIDATING
                : 0);
    infersDiscards = pool.infersDiscards;
  }

  static int key(int type, int site) {
    return (type & ~PoolType.REFUSES_MISUSE) << Character.SIZE | site;
  }

  @ForceInline
  static long caller(ThreadState threadState, int key) {
    return threadState.threadId << Integer.SIZE | key;
  }

  void open() {
    openTo = caller(threadState, key);
  }

  @ForceInline
  char site() {
    return (char) key;
  }

  /** The tally for this object's class, or null if its pool is past the limit. */
  @ForceInline
  @Nullable CallCounter of(Object object) {
    return isOwn(object) ? this : other(object);
  }

  /** Whether the object is known at a glance to be one that this tally's pool has handed out. */
  @ForceInline
  boolean hasInUse(Object object) {
    ObjectState state = isOwn(object) ? PooledClass.find(object, stateField) : null;
    return state != null && state.holder == poolCounters.id;
  }

  @ForceInline
  private boolean isOwn(Object object) {
    Class<?> actual = object.getClass();
    return actual == type || pooledClass.refersTo(actual);
  }

  @ForceInline
  void acquire(Object object) {
    CallCounter counter = of(object);
    if (counter != null) {
      counter.acquireOwn(object);
    }
  }

  /** {@code subject} is the pool, which is asked whether it is full. */
  @ForceInline
  void release(@Nullable Object subject, Object object, int wovenId) {
    CallCounter counter = of(object);
    boolean full = infersDiscards && room(subject) <= 0;
    if (counter != null && counter.releaseOwn(object, wovenId) && full) {
      counter.discards++;
    }
  }

  /** How many more idle objects the pool will keep. */
  @ForceInline
  long room(@Nullable Object subject) {
    int held = subject == null ? PoolSizeReader.UNKNOWN : pool.sizeReader.idle(subject);
    return subject == null || held == PoolSizeReader.UNKNOWN
        ? Long.MAX_VALUE
        : (long) pool.sizeReader.max(subject) - held;
  }

  @ForceInline
  private void acquireOwn(Object object) {
    ObjectState state = PooledClass.find(object, stateField);
    if (state != null && state.holder == idle) {
      countAcquire(state, -idle, object);
    } else {
      SlowPath.acquire(this, object);
    }
  }

  /** For an object of this tally's class. Returns false if the pool is known to turn it away. */
  @ForceInline
  boolean releaseOwn(Object object, int wovenId) {
    ObjectState state = PooledClass.find(object, stateField);
    if (state != null && state.holder == inUse && (state.stamp & ObjectState.SAMPLED) == 0) {
      state.holder = -inUse;
      state.releasedAt = (char) key;
      threadCount.returned++;
      releases++;
      return true;
    }
    return SlowPath.release(this, object, (wovenId & PoolType.REFUSES_MISUSE) != 0);
  }

  /** Calls nothing before the counts are written, so a stack overflow cannot leave half of them. */
  @ForceInline
  void countAcquire(ObjectState state, int holder, Object object) {

    state.holder = holder;
    state.acquiredAt = (char) key;
    state.stamp = stamp;
    long out = ++threadCount.taken - threadCount.returned;
    boolean tick = ++acquires > nextAcquireTick;
    try {
      if (out > threadCount.allowance) {
        threadCount.inUseCounter.exceeded(threadCount);
      }
      if (tick) {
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
      Ledger.listener.released(poolCounters, site(), object, state);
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
    return counter;
  }

  /** The work that need not be done each time. It thins out as the count grows. */
  @DontInline
  private void acquireTick(ObjectState state, Object object) {

    poolCounters.advance(acquires - clocked);
    if (acquires - clocked >= MAX_STEP) {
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
    if (Ledger.listener.acquired(poolCounters, site(), object, state) && !everyTime()) {
      state.stamp |=
          ObjectState.SAMPLED; // Its release takes the slow path, and so is in the sample too.
    }
  }

  private boolean everyTime() {
    return Ledger.reportsEveryOperation || !threadCount.listed;
  }
}
