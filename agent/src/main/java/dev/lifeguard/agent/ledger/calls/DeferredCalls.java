package dev.lifeguard.agent.ledger.calls;

import org.jspecify.annotations.Nullable;

/**
 * A queue of pool calls that could not be counted because the thread's stack was nearly full. While
 * it is not empty the fast path is closed, so that later calls are counted after these.
 */
public final class DeferredCalls {
  public static final int ACQUIRE = 0;
  public static final int FORWARDED_ACQUIRE = 1;
  public static final int RELEASE = 2;
  public static final int RELEASE_ALL = 3;
  public static final int RELEASE_BY_FLAG = 4;
  public static final int CREATE = 5;

  /** The pool's own release method overflowed, after its call had been counted. */
  public static final int INTERRUPTED_RELEASE = 6;

  private static final int CAPACITY = 8192;

  public static final DeferredCalls QUEUE = new DeferredCalls();

  /** Thrown by code that has enough stack, but must wait for the calls before it. */
  @SuppressWarnings("StaticAssignmentOfThrowable")
  private static final StackOverflowError OUT_OF_ORDER = new StackOverflowError();

  // Parallel arrays, because a constructor would need another frame.
  public final int[] kinds = new int[CAPACITY];
  public final int[] types = new int[CAPACITY];
  public final int[] sites = new int[CAPACITY];
  public final @Nullable Object[] pools = new Object[CAPACITY];
  public final @Nullable Object[] objects = new Object[CAPACITY];

  /**
   * The calls from {@code first} up to {@code end} are waiting. Changes hold this object's lock.
   */
  public int first;

  public volatile int end;

  /** A call did not fit, so the counts are no longer exact. */
  public volatile boolean overflowed;

  /** The thread that is counting the waiting calls, or null. */
  public volatile @Nullable Thread replayer;

  private boolean fastPathClosed;

  private DeferredCalls() {}

  /** Calls no method, so it needs only one small frame. */
  public synchronized void add(
      int kind, int type, int site, @Nullable Object pool, @Nullable Object object) {
    int index = end;
    if (index == CAPACITY) {
      overflowed = true;
      return;
    }
    kinds[index] = kind;
    types[index] = type;
    sites[index] = site;
    pools[index] = pool;
    objects[index] = object;
    end = index + 1;
    if (!fastPathClosed) {
      fastPathClosed = true;
      @Nullable CallCounter[] recent = CallCounterTable.RECENT;
      for (int i = 0; i < recent.length; i++) {
        recent[i] = null;
      }
    }
  }

  /** Whether a call on this thread has to wait for earlier ones. */
  public boolean blocks() {
    return end != 0 && !isReplaying();
  }

  public boolean isReplaying() {
    return replayer == Thread.currentThread();
  }

  /** Makes the hook that is running add its call to the queue, if earlier ones are waiting. */
  public void requireTurn() {
    if (blocks()) {
      throw OUT_OF_ORDER;
    }
  }

  public synchronized void clear() {
    for (int i = 0; i < end; i++) {
      pools[i] = null;
      objects[i] = null;
    }
    fastPathClosed = false;
    first = 0;
    end = 0;
    overflowed = false;
  }
}
