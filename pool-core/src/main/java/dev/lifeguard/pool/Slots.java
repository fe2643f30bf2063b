package dev.lifeguard.pool;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Every object of a pool, in use or idle, each at an index that stays its own for life. */
final class Slots<T> {
  private @Nullable Object[] objects = new Object[16];
  private int[] vacant = new int[16];
  private int vacantCount;
  private int everUsed;

  @SuppressWarnings({"unchecked", "NullAway"}) // Only a slot that add has filled is asked for.
  T get(int slot) {
    return (T) objects[slot];
  }

  /**
   * One test rules out idle, destroyed, foreign and cloned objects. It also brings the slot into
   * the CPU's cache, where the next acquire will want it.
   */
  boolean holds(int slot, T object) {
    return slot >= 0 && slot < objects.length && objects[slot] == object;
  }

  @SuppressWarnings("unchecked") // Only add stores objects.
  @Nullable T find(int slot) {
    return (T) objects[slot];
  }

  /** One more than the highest slot. */
  int end() {
    return everUsed;
  }

  int add(T object) {
    if (vacantCount == 0 && everUsed == objects.length) {
      vacant = new int[2 * everUsed];
      objects = Arrays.copyOf(objects, 2 * everUsed);
    }
    int slot = vacantCount > 0 ? vacant[--vacantCount] : everUsed++;
    objects[slot] = object;
    return slot;
  }

  void remove(int slot) {
    objects[slot] = null;
    vacant[vacantCount++] = slot;
  }
}
