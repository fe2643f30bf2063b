package dev.lifeguard.pool;

import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A pool of one class, which can be any class that does not extend {@link Pooled}.
 *
 * <pre>{@code
 * SimplePool<Vector2> vectors = new SimplePool<>(Vector2::new, Vector2::setZero);
 * Vector2 step = vectors.acquire();
 * vectors.release(step);
 * }</pre>
 *
 * <p>It keeps no state in its objects, so it refuses only the bad releases that cost nothing to
 * see: null, and more releases than acquires. {@link CheckedPool} refuses them all. Like every pool
 * here, it is for one thread at a time.
 *
 * @param <T> the pooled class
 */
public final class SimplePool<T> extends IdleStack {
  private final ObjectFactory<T> factory;
  private final ObjectHook<? super T> reset;
  private final ObjectHook<? super T> dispose;
  private final Members<T> members = new Members<>();

  @SuppressWarnings("UnusedVariable") // Tools that watch pools read the cap from here.
  private final int maxIdle;

  /** An acquire leaves its entry filled, since emptying it would cost a GC barrier. */
  private @Nullable Object[] stack = new Object[0];

  private int acquiresUntilSweep;
  private boolean releasingAll;
  private long created;

  /** The peak until {@code timed} last rose or the size changed; see {@link #peak()}. */
  private int earlierPeak;

  /** For objects that need no reset, since each user sets all that it reads. */
  public SimplePool(ObjectFactory<T> factory) {
    this(factory, PoolSettings.defaults());
  }

  public SimplePool(ObjectFactory<T> factory, PoolSettings settings) {
    this(factory, object -> {}, settings);
  }

  /** {@code reset} runs on each release. If it throws, the object is destroyed. */
  public SimplePool(ObjectFactory<T> factory, ObjectHook<? super T> reset) {
    this(factory, reset, PoolSettings.defaults());
  }

  public SimplePool(ObjectFactory<T> factory, ObjectHook<? super T> reset, PoolSettings settings) {
    this(factory, reset, object -> {}, settings);
  }

  /** {@code dispose} runs once for each object that is swept, cleared or discarded. */
  public SimplePool(
      ObjectFactory<T> factory,
      ObjectHook<? super T> reset,
      ObjectHook<? super T> dispose,
      PoolSettings settings) {
    super(settings);
    this.factory = Objects.requireNonNull(factory, "factory");
    this.reset = Objects.requireNonNull(reset, "reset");
    this.dispose = Objects.requireNonNull(dispose, "dispose");

    maxIdle = settings.maxIdle;

    acquiresUntilSweep = settings.sweepEvery;
  }

  /** Hands out the idle object that was released last, or else a new one. */
  public T acquire() {
    return --acquiresUntilSweep > 0 && top != timed ? at(--top) : sweepOrCreate();
  }

  /**
   * Resets an object and takes it back. A refused release changes nothing.
   *
   * @throws IllegalStateException if no object is in use
   */
  public void release(T object) {
    Objects.requireNonNull(object, "object");
    if (top >= pushLimit) {
      if (releasingAll) {
        return; // A reset is releasing a part of its object, which releaseAll reaches by itself.
      }
      if (idleCount() >= size()) {
        refuse(object);
      }
    }
    takeBack(object);
  }

  /** Releases each of these, and stops at the first that fails. The container is left as it is. */
  public void releaseEach(Iterable<? extends T> objects) {
    for (T object : objects) {
      release(object);
    }
  }

  /** Releases every object in use, as at the end of a level, and says how many. */
  public int releaseAll() {
    if (releasingAll) {
      return 0;
    }
    members.unmarkAll();
    for (int index = bottom; index < top; index++) {
      members.mark(at(index));
    }
    int released = 0;
    releasingAll = true;
    updatePushLimit();
    try {
      for (int slot = 0, end = members.end(); slot < end; slot++) {
        T object = members.unmarkedAt(slot);
        if (object != null) {
          takeBack(object);
          released++;
        }
      }
    } finally {
      releasingAll = false;
      updatePushLimit();
    }
    return released;
  }

  /**
   * Creates objects until this many are idle.
   *
   * @throws IllegalArgumentException if that is more than {@link PoolSettings#maxIdle}
   */
  public void prewarm(int count) {
    settings.requireRoomFor(count);
    for (int missing = count - idle(); missing > 0; missing--) {
      int peak = peak();
      keep(create());
      timeNewlyIdle(settings.clock.millis());
      earlierPeak = peak; // The new object looked as if it had been in use.
    }
  }

  /** Destroys every object that has been idle for over the limit, and says how many. */
  public int sweep() {
    return sweep(Integer.MAX_VALUE);
  }

  /** A sweep that destroys at most this many, so that it can be called in every frame. */
  public int sweep(int atMost) {
    PoolSettings.requireAtLeast(0, atMost, "atMost");
    long now = settings.clock.millis();
    timeNewlyIdle(now);
    int swept = 0;
    for (; swept < atMost && hasExpired(now); swept++) {
      destroyOldest();
    }
    return forgetDestroyed(swept);
  }

  /** Destroys every idle object, and says how many. */
  public int clear() {
    int swept = 0;
    for (int left = idleCount(); left > 0 && top != bottom; left--, swept++) {
      destroyOldest();
    }
    return forgetDestroyed(swept);
  }

  public int inUse() {
    return size() - idle();
  }

  public int idle() {
    return idleCount();
  }

  /** The most objects that have been in use at once. */
  public int peak() {
    // Since it last rose, timed has followed each new low of the stack.
    return Math.max(earlierPeak, size() - (timed - bottom));
  }

  /** How many objects it has ever made. */
  public long created() {
    return created;
  }

  /** How many objects it has ever swept, cleared or discarded. */
  public long destroyed() {
    return created - size();
  }

  @Override
  void moveToArrayOf(int length) {
    stack = moved(stack, new Object[length]);
  }

  @Override
  void timeNewlyIdle(long now) {
    earlierPeak = peak();
    super.timeNewlyIdle(now);
  }

  @Override
  void updatePushLimit() {
    super.updatePushLimit();
    pushLimit = releasingAll ? 0 : pushLimit;
  }

  private T sweepOrCreate() {
    if (acquiresUntilSweep <= 0) {
      acquiresUntilSweep = settings.sweepEvery;
      sweep(settings.sweepBatch);
    }
    return top == bottom ? create() : at(popNewest());
  }

  /** Every accepted release passes here, once. */
  private void takeBack(T object) {
    try {
      reset.run(object);
    } catch (Throwable failure) {
      try {
        discard(object);
      } catch (Throwable another) {
        Distributor.suppress(failure, another);
      }
      throw failure;
    }
    keep(object);
  }

  /** Every refused release passes here, once. */
  private void refuse(T object) {

    throw new IllegalStateException(
        object.getClass().getName() + " was released twice or to the wrong pool: none is in use");
  }

  private void keep(T object) {
    if (top < pushLimit) {
      stack[top++] = object;
    } else if (isAtCap() || idleCount() >= size()) {
      discard(object);
    } else {
      stack[top++] = object;
      timeIfExact();
    }
  }

  /** Every new object passes here, once. */
  private T create() {
    T object = Objects.requireNonNull(factory.create(), "The factory made null");
    if (object instanceof Pooled) {
      throw new IllegalArgumentException(
          object.getClass().getName()
              + " extends Pooled, whose hooks and state need a CheckedPool or a Generator");
    }
    makeRoom();
    if (!members.add(object)) {
      throw new IllegalStateException(
          "The factory made no new "
              + object.getClass().getName()
              + ", but one that it made before");
    }
    added();
    created++;
    return object;
  }

  /** Every destroyed object passes here, once. */
  private void destroy(T object) {
    members.remove(object);
    removed();
    dispose.run(object);
  }

  /** Empties the entries above the stack, which may still refer to destroyed objects. */
  private int forgetDestroyed(int count) {
    if (count > 0) {
      Arrays.fill(stack, top, stack.length, null);
    }
    return count;
  }

  private void discard(T object) {
    earlierPeak = peak();
    destroy(object);
  }

  private void destroyOldest() {
    T object = at(bottom);
    stack[bottom] = null;
    earlierPeak = peak();
    popOldest();
    destroy(object);
  }

  @SuppressWarnings({"unchecked", "NullAway"}) // Only an entry in the stack is used as an object.
  private T at(int index) {
    return (T) stack[index];
  }
}
