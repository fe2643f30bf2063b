package dev.lifeguard.pool;

import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * Every object of a {@link SimplePool}, from which a release of all works out those in use.
 * Acquires and releases leave it alone, since a lookup by identity costs more than both together.
 *
 * <p>An {@code IdentityHashMap} would not do. Its order differs from run to run, and boxed slots
 * would lie between the objects, so that fewer of those fit in the CPU's cache.
 */
final class Members<T> {
  private static final int NONE = -1;

  private final Slots<T> slots = new Slots<>();
  private final BitSet marked = new BitSet();

  // A chained hash table of slots. Both have one length, a power of two.
  private int[] firstInBucket = {NONE};
  private int[] nextInBucket = {NONE};

  /** Returns false if it is a member already. */
  boolean add(T object) {
    if (slotOf(object) != NONE) {
      return false;
    }
    int slot = slots.add(object);
    if (slot < nextInBucket.length) {
      link(slot, object);
    } else {
      rehash(2 * nextInBucket.length);
    }
    return true;
  }

  void remove(T object) {
    int slot = slotOf(object);
    if (slot == NONE) {
      return;
    }
    int bucket = bucketOf(object);
    if (firstInBucket[bucket] == slot) {
      firstInBucket[bucket] = nextInBucket[slot];
    } else {
      int before = firstInBucket[bucket];
      while (nextInBucket[before] != slot) {
        before = nextInBucket[before];
      }
      nextInBucket[before] = nextInBucket[slot];
    }
    slots.remove(slot);
  }

  void unmarkAll() {
    marked.clear();
  }

  void mark(T object) {
    int slot = slotOf(object);
    if (slot != NONE) {
      marked.set(slot);
    }
  }

  /** One more than the highest slot. */
  int end() {
    return slots.end();
  }

  @Nullable T unmarkedAt(int slot) {
    return marked.get(slot) ? null : slots.find(slot);
  }

  private int slotOf(T object) {
    int slot = firstInBucket[bucketOf(object)];
    while (slot != NONE && !slots.holds(slot, object)) {
      slot = nextInBucket[slot];
    }
    return slot;
  }

  private void rehash(int length) {
    firstInBucket = new int[length];
    nextInBucket = new int[length];
    Arrays.fill(firstInBucket, NONE);
    // The table grows only when no slot is vacant.
    for (int slot = 0; slot < slots.end(); slot++) {
      link(slot, slots.get(slot));
    }
  }

  private void link(int slot, T object) {
    int bucket = bucketOf(object);
    nextInBucket[slot] = firstInBucket[bucket];
    firstInBucket[bucket] = slot;
  }

  private int bucketOf(T object) {
    return System.identityHashCode(object) & (firstInBucket.length - 1);
  }
}
