package dev.lifeguard.pool;

/**
 * The order and the idle times of the idle objects of one type. A subclass stores the objects, in
 * an array with the same indexes.
 *
 * <p>Acquires and releases work at the top, and sweeps take the oldest from the bottom. The indexes
 * from {@code bottom} to {@code timed} have an idle time. Those from there to {@code top} went idle
 * since the clock was last read, and get the next reading. That is late, never early.
 */
abstract class IdleStack {
  final PoolSettings settings;

  int bottom;
  int timed;

  /**
   * While {@code top} is below this, a release has only to push: an object is in use, the cap is
   * not reached, and the clock need not be read. One comparison thus stands for all three.
   */
  int pushLimit;

  /** How many objects of the type there are, in use and idle. */
  private int size;

  /**
   * Declared apart from the fields that are read with it. On ARM the JIT reads neighbours with one
   * instruction, which stalls if one of them has just been written.
   */
  int top;

  /** It reaches at least to {@code bottom + size}, so a release never has to grow the arrays. */
  private long[] idleSince = new long[0];

  IdleStack(PoolSettings settings) {
    this.settings = settings;
  }

  final int size() {
    return size;
  }

  final int idleCount() {
    return top - bottom;
  }

  final boolean isAtCap() {
    return idleCount() >= settings.maxIdle;
  }

  /** Gives up the index of the newest idle object, the likeliest to be in the CPU's cache. */
  final int popNewest() {
    if (top == timed) {
      timed--;
    }
    return --top;
  }

  /** Gives up the index of the oldest idle object, which must then be {@link #removed}. */
  final int popOldest() {
    timed = Math.max(timed, bottom + 1);
    return bottom++;
  }

  /** Completes a push that was not below the {@link #pushLimit}. */
  final void timeIfExact() {
    if (settings.exact) {
      timeNewlyIdle(settings.clock.millis());
    }
  }

  void timeNewlyIdle(long now) {
    for (; timed < top; timed++) {
      idleSince[timed] = now;
    }
  }

  /** For an index below {@code timed}. */
  final long idleSince(int index) {
    return idleSince[index];
  }

  /** Whether a sweep at this time destroys the oldest idle object. */
  final boolean hasExpired(long now) {
    return bottom < timed
        && idleCount() > settings.minIdle
        && now - idleSince[bottom] > settings.idleMillis;
  }

  /** Makes room for one more object of the type, which must then be {@link #added}. */
  final void makeRoom() {
    if (bottom + size >= idleSince.length) {
      long[] times = moved(idleSince, new long[Math.max(16, 2 * size)]);
      moveToArrayOf(times.length);
      idleSince = times;
      top -= bottom;
      timed -= bottom;
      bottom = 0;
      updatePushLimit();
    }
  }

  final void added() {
    size++;
    updatePushLimit();
  }

  final void removed() {
    size--;
    updatePushLimit();
  }

  void updatePushLimit() {
    pushLimit = settings.exact ? 0 : bottom + Math.min(size, settings.maxIdle);
  }

  /** Replaces the subclass's array with a new one, which {@link #moved} fills. */
  abstract void moveToArrayOf(int length);

  /** Copies the stack to the start of another array. */
  final <A> A moved(A from, A to) {
    System.arraycopy(from, bottom, to, 0, idleCount());
    return to;
  }
}
