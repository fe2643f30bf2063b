package dev.lifeguard.pool;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a pool's objects, in use and idle, and destroys those that stay idle too long. Acquire and
 * release take constant time and make no garbage.
 *
 * <p>It is not thread-safe: use it and its objects from one thread at a time, and hand it over
 * through a lock, a queue or the like.
 *
 * @param <K> the type key
 * @param <T> the pooled class
 */
public final class Distributor<K, T extends Pooled<K>> {
  // Hooks may throw or call back in, so each runs only while the shelves are consistent.

  private final Shelves<K> shelves = new Shelves<>();
  private final Slots<T> slots = new Slots<>();
  final PoolSettings settings;

  @SuppressWarnings("UnusedVariable") // Tools that watch pools read the cap from here.
  private final int maxIdle;

  private int acquiresUntilSweep;
  private boolean releasingAll;
  private int peak;

  /** The peak, less the objects in use. */
  private int belowPeak;

  private long created;
  private long destroyed;

  public Distributor() {
    this(PoolSettings.defaults());
  }

  public Distributor(PoolSettings settings) {
    this.settings = settings;
    maxIdle = settings.maxIdle;

    acquiresUntilSweep = settings.sweepEvery;
  }

  /** Hands out the idle object of this type that was released last, or null if there is none. */
  public @Nullable T acquire(K type) {
    // Sweep first: if a hook throws there, no object has been taken and lost.
    if (--acquiresUntilSweep <= 0) {
      acquiresUntilSweep = settings.sweepEvery;
      sweep(settings.sweepBatch);
    }
    Shelf<K> shelf = shelves.find(type);
    if (shelf == null || shelf.top == shelf.bottom) {
      return null;
    }
    int slot = shelf.slotAt(shelf.popNewest());
    T object = slots.get(slot);
    object.slot = slot;
    handOut(object);
    try {
      object.onReuse();
    } catch (Throwable failure) {
      if (object.isInUse()) {
        belowPeak++;
        destroyAfter(failure, shelf, object);
      }
      throw failure;
    }
    return object;
  }

  /**
   * Takes back an object. A refused release runs no hook and changes nothing.
   *
   * @throws IllegalArgumentException if it did not come from this pool
   * @throws IllegalStateException if it has been released already
   */
  public void release(T object) {
    // A hook may be releasing a part of its object, which releaseAll has reached first.
    if (object.isInUse() || !releasingAll || !isOwn(object)) {
      takeBack(object);
    }
  }

  /** Releases each of these, and stops at the first that fails. The container is left as it is. */
  public void releaseEach(Iterable<? extends T> objects) {
    for (T object : objects) {
      release(object);
    }
  }

  /**
   * Releases every object in use, as at the end of a level, and says how many there were. What
   * hooks acquire meanwhile may stay in use.
   */
  public int releaseAll() {
    int before = peak - belowPeak;
    boolean nested = releasingAll;
    releasingAll = true;
    try {
      for (int slot = 0, end = slots.end(); slot < end; slot++) {
        T object = slots.find(slot);
        if (object != null && object.isInUse()) {
          takeBack(object);
        }
      }
    } finally {
      releasingAll = nested;
    }
    return before;
  }

  /**
   * Takes in a new object as in use, and returns it.
   *
   * @throws IllegalArgumentException if a pool has taken it in before
   */
  public T addInUse(T object) {
    takeIn(shelfForNew(object), object);
    handOut(object);
    return object;
  }

  /**
   * Takes in a new object as idle, or destroys it if its type is at the cap.
   *
   * @throws IllegalArgumentException if a pool has taken it in before
   */
  public void addIdle(T object) {
    Shelf<K> shelf = shelfForNew(object);
    takeIn(shelf, object);
    object.slot = ~object.slot;
    keep(shelf, object);
  }

  /** Destroys every object that has been idle for over the limit, and says how many. */
  public int sweep() {
    return sweep(Integer.MAX_VALUE);
  }

  /** A sweep that destroys at most this many, so that it can be called in every frame. */
  public int sweep(int atMost) {
    PoolSettings.requireAtLeast(0, atMost, "atMost");
    long now = now();
    // Before any hook runs: what a hook releases must not get this older reading.
    for (int i = 0; i < shelves.count(); i++) {
      shelves.get(i).timeNewlyIdle(now);
    }
    int swept = 0;
    for (int i = shelves.count() - 1; i >= 0; i = below(i)) {
      Shelf<K> shelf = shelves.get(i);
      for (; swept < atMost && shelf.hasExpired(now); swept++) {
        destroy(shelf, slots.get(shelf.slotAt(shelf.popOldest())));
      }
    }
    shelves.dropEmpty();
    return swept;
  }

  /** Destroys every idle object, and says how many. What hooks release meanwhile may stay. */
  public int clear() {
    int swept = 0;
    for (int i = shelves.count() - 1; i >= 0; i = below(i)) {
      Shelf<K> shelf = shelves.get(i);
      for (int left = shelf.idleCount(); left > 0 && shelf.idleCount() > 0; left--, swept++) {
        destroy(shelf, slots.get(shelf.slotAt(shelf.popOldest())));
      }
    }
    shelves.dropEmpty();
    return swept;
  }

  public int inUse() {
    return (int) (created - destroyed) - idle();
  }

  public int inUse(K type) {
    Shelf<K> shelf = shelves.find(type);
    return shelf == null ? 0 : shelf.size() - shelf.idleCount();
  }

  public int idle() {
    int idle = 0;
    for (int i = 0; i < shelves.count(); i++) {
      idle += shelves.get(i).idleCount();
    }
    return idle;
  }

  public int idle(K type) {
    Shelf<K> shelf = shelves.find(type);
    return shelf == null ? 0 : shelf.idleCount();
  }

  /** The most objects, of all types together, that have been in use at once. */
  public int peak() {
    return peak;
  }

  /** How many objects it has ever taken in. */
  public long created() {
    return created;
  }

  /** How many objects it has ever swept, cleared or discarded. */
  public long destroyed() {
    return destroyed;
  }

  long now() {
    return settings.clock.millis();
  }

  /** For an object that releases itself, and cannot name its own class. */
  @SuppressWarnings("unchecked") // It has one of our shelves, which only a T is given.
  void releaseAny(Pooled<K> object) {
    release((T) object);
  }

  private void handOut(T object) {
    object.generation++;
    if (--belowPeak < 0) {
      belowPeak = 0;
      peak++;
    }
  }

  /** Every release passes here, once. */
  private void takeBack(T object) {
    Shelf<K> shelf = object.shelf;
    if (shelf == null || !slots.holds(object.slot, object)) {
      throw refusal(object);
    }
    object.slot = ~object.slot;
    belowPeak++;
    try {
      object.onRelease();
    } catch (Throwable failure) {
      destroyAfter(failure, shelf, object);
      throw failure;
    }
    keep(shelf, object);
  }

  private void keep(Shelf<K> shelf, T object) {
    if (shelf.top < shelf.pushLimit) {
      shelf.push(~object.slot);
    } else if (shelf.isAtCap()) {
      destroy(shelf, object);
    } else {
      shelf.push(~object.slot);
      shelf.timeIfExact();
    }
  }

  private Shelf<K> shelfForNew(T object) {
    if (Objects.requireNonNull(object, "object").shelf != null) {
      throw new IllegalArgumentException(object.label() + " is not new: a pool took it in before");
    }
    Shelf<K> shelf = shelves.find(object.type());
    if (shelf == null) {
      shelf = new Shelf<>(this, object.type());
      shelves.add(shelf);
    }
    return shelf;
  }

  /** Every new object passes here, once. */
  private T takeIn(Shelf<K> shelf, T object) {
    shelf.makeRoom();
    object.slot = slots.add(object);
    object.shelf = shelf;
    shelf.added();
    created++;
    return object;
  }

  /** Every destroyed object passes here, once. */
  private void destroy(Shelf<K> shelf, T object) {
    slots.remove(object.isInUse() ? object.slot : ~object.slot);
    object.slot = Pooled.NO_SLOT;
    shelf.removed();
    destroyed++;
    object.onDestroy();
  }

  /** An object whose hook failed may be half reset, so nobody gets it again. */
  private void destroyAfter(Throwable failure, Shelf<K> shelf, T object) {
    try {
      destroy(shelf, object);
    } catch (Throwable another) {
      suppress(failure, another);
    }
  }

  @SuppressWarnings("ReferenceEquality") // A throwable may not suppress itself.
  static void suppress(Throwable failure, Throwable another) {
    if (another != failure) {
      failure.addSuppressed(another);
    }
  }

  /** The next shelf to visit. A hook's own sweep may have removed some. */
  private int below(int index) {
    return Math.min(index, shelves.count()) - 1;
  }

  private boolean isOwn(T object) {
    return object.shelf != null && object.shelf.owner == this;
  }

  private RuntimeException refusal(T object) {
    // One that claims to be ours and in use, and is still refused, is a clone.
    if (!isOwn(object) || object.isInUse()) {
      return new IllegalArgumentException(
          object.label() + " was released to a pool that it did not come from");
    }
    return new IllegalStateException(object.label() + " was released twice");
  }
}
