package dev.lifeguard.pool;

/**
 * The idle objects of one type.
 *
 * <p>They form a stack of slots, because storing a reference costs a GC barrier. The stack lies in
 * a ring, so that sweeps can take the oldest from its bottom. Places in it count up and may
 * overflow: only their differences and low bits are used.
 *
 * <p>Places from {@code bottom} to {@code timed} have an idle time. Those from there to {@code top}
 * went idle since the clock was last read, and get the next reading. That is late, never early.
 */
final class Shelf<K> {
  static final int NONE = -1;

  final Distributor<K, ?> owner;
  final K type;

  /** How many objects of the type there are, in use and idle. */
  int size;

  // Their length is a power of two and at least size, so a release never has to grow them.
  private int[] slots = new int[16];
  private long[] idleSince = new long[16];

  private int bottom;
  private int timed;
  private int top;

  Shelf(Distributor<K, ?> owner, K type) {
    this.owner = owner;
    this.type = type;
  }

  int idle() {
    return top - bottom;
  }

  void push(int slot) {
    slots[ring(top++)] = slot;
  }

  /** Takes the newest idle object, the likeliest to be in the CPU's cache; or {@link #NONE}. */
  int pop() {
    if (top == timed) {
      if (top == bottom) {
        return NONE;
      }
      timed--;
    }
    return slots[ring(--top)];
  }

  int takeOldest() {
    if (bottom == timed) {
      timed++;
    }
    return slots[ring(bottom++)];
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

  long idleSince(int slot, long ifUntimed) {
    for (int place = bottom; place != timed; place++) {
      if (slots[ring(place)] == slot) {
        return idleSince[ring(place)];
      }
    }
    return ifUntimed;
  }

  /** Makes room for one more object of the type. */
  void makeRoom() {
    if (size < slots.length) {
      return;
    }
    int capacity = 2 * slots.length;
    int[] newSlots = new int[capacity];
    long[] newSince = new long[capacity];
    for (int place = bottom; place != top; place++) {
      newSlots[place & (capacity - 1)] = slots[ring(place)];
      newSince[place & (capacity - 1)] = idleSince[ring(place)];
    }
    slots = newSlots;
    idleSince = newSince;
  }

  private int ring(int place) {
    return place & (slots.length - 1);
  }
}
