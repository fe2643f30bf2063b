package dev.lifeguard.pool;

import java.util.Arrays;

/**
 * The objects of one type, in use and idle.
 *
 * <p>The idle ones form a stack of indices, because storing a reference costs a GC barrier. The
 * stack lies in a ring, so that sweeps can take the oldest from its bottom. Places in it count up
 * and may overflow: only their differences and low bits are used.
 *
 * <p>Places from {@code bottom} to {@code timed} have an idle time. Those from there to {@code top}
 * went idle since the clock was last read, and get the next reading. That is late, never early.
 */
final class Shelf<K> {
  private static final int MIN_CAPACITY = 16;

  final Distributor<K, ?> owner;
  final K type;

  // All three have the same length, a power of two, so the stack can never be full.
  private Pooled<?>[] objects = new Pooled<?>[MIN_CAPACITY];
  private int[] idleSlots = new int[MIN_CAPACITY];
  private long[] idleSince = new long[MIN_CAPACITY];

  private int size;
  private int bottom;
  private int timed;
  private int top;

  Shelf(Distributor<K, ?> owner, K type) {
    this.owner = owner;
    this.type = type;
  }

  int size() {
    return size;
  }

  int idle() {
    return top - bottom;
  }

  void push(Pooled<?> object) {
    int place = top;
    idleSlots[ring(place)] = object.slot;
    object.state = place & Integer.MAX_VALUE;
    top = place + 1;
  }

  /** Takes the newest idle object, which is the likeliest to be in the CPU's cache. */
  Pooled<?> pop() {
    int place = top - 1;
    if (top == timed) {
      timed = place;
    }
    top = place;
    return objects[idleSlots[ring(place)]];
  }

  Pooled<?> takeOldest() {
    if (bottom == timed) {
      timed++;
    }
    return objects[idleSlots[ring(bottom++)]];
  }

  void timeNewlyIdle(long now) {
    for (int place = timed; place != top; place++) {
      idleSince[ring(place)] = now;
    }
    timed = top;
  }

  boolean hasIdleOver(long limit, long now) {
    return bottom != timed && now - idleSince[ring(bottom)] > limit;
  }

  boolean isTimed(Pooled<?> object) {
    return object.isIdle() && ring(object.state - bottom) < timed - bottom;
  }

  long idleSince(Pooled<?> object) {
    return idleSince[ring(object.state)];
  }

  void add(Pooled<K> object) {
    if (size == objects.length) {
      resize(size * 2);
    }
    object.shelf = this;
    object.slot = size;
    objects[size++] = object;
  }

  /** Forgets an object that is not in the stack. The last object fills its slot. */
  void remove(Pooled<?> object) {
    object.state = Pooled.DESTROYED;
    Pooled<?> last = objects[--size];
    last.slot = object.slot;
    objects[last.slot] = last;
    objects[size] = null;
    if (last.isIdle()) {
      idleSlots[ring(last.state)] = last.slot;
    }
  }

  /** Gives back the room that a past peak needed. */
  void shrink() {
    if (objects.length > MIN_CAPACITY && size < objects.length / 8) {
      resize(Math.max(MIN_CAPACITY, Integer.highestOneBit(size) * 4));
    }
  }

  private void resize(int capacity) {
    // Allocate first: running out of memory must leave the three arrays in step.
    Pooled<?>[] newObjects = Arrays.copyOf(objects, capacity);
    int[] newSlots = new int[capacity];
    long[] newSince = new long[capacity];
    for (int place = bottom; place != top; place++) {
      newSlots[place & (capacity - 1)] = idleSlots[ring(place)];
      newSince[place & (capacity - 1)] = idleSince[ring(place)];
    }
    objects = newObjects;
    idleSlots = newSlots;
    idleSince = newSince;
  }

  private int ring(int place) {
    return place & (idleSlots.length - 1);
  }
}
