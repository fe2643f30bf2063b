package dev.lifeguard.agent.heap;

import java.lang.ref.Reference;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The objects that a search has reached, numbered in that order, each with the number of the object
 * that led to it. It takes 4 bytes of heap and up to 32 of native memory for each, and is reused.
 */
final class VisitedObjects {
  static final int ABSENT = -1;

  private static final int PAGE_BITS = 12;
  private static final int PAGE = 1 << PAGE_BITS;

  /** Small pages, because G1 may start a collection for one large array. */
  private @Nullable Object[][] pages = new Object[0][];

  private final NativeInts parents = new NativeInts();
  private final NativeInts hashes = new NativeInts();

  /** An open-addressing hash table of each object's number plus one. */
  private final NativeInts table = new NativeInts();

  private int size;

  int size() {
    return size;
  }

  @SuppressWarnings("NullAway") // Slots below the size are filled.
  Object get(int index) {
    return pages[index >>> PAGE_BITS][index & (PAGE - 1)];
  }

  int parentOf(int index) {
    return parents.get(index);
  }

  /** Adds the object, unless it is there already. */
  void add(Object object, int parent) {
    if (size == parents.length()) {
      grow();
    }
    int hash = System.identityHashCode(object);
    int slot = slotOf(object, hash);
    if (table.get(slot) != 0) {
      return;
    }
    if (size >>> PAGE_BITS == pages.length) {
      @Nullable Object[][] more = Arrays.copyOf(pages, pages.length + 1);
      more[pages.length] = new Object[PAGE];
      pages = more;
    }
    pages[size >>> PAGE_BITS][size & (PAGE - 1)] = object;
    parents.set(size, parent);
    hashes.set(size, hash);
    table.set(slot, ++size);
  }

  int indexOf(Object object) {
    return size == 0 ? ABSENT : table.get(slotOf(object, System.identityHashCode(object))) - 1;
  }

  /**
   * Finds a referent without {@code get()}, which would keep it alive through a concurrent cycle.
   */
  int indexOfReferent(Reference<Object> reference, int identityHash) {
    int mask = table.length() - 1;
    for (int slot = identityHash & mask;
        size > 0 && table.get(slot) != 0;
        slot = (slot + 1) & mask) {
      int index = table.get(slot) - 1;
      if (reference.refersTo(get(index))) {
        return index;
      }
    }
    return ABSENT;
  }

  /** Lets go of the objects. The memory is kept, unless this search used little of it. */
  void clear() {
    int used = size;
    size = 0;
    for (int page = 0; page << PAGE_BITS < used; page++) {
      Arrays.fill(pages[page], 0, Math.min(PAGE, used - (page << PAGE_BITS)), null);
    }
    if (used < parents.length() / 8 && parents.length() > 8 * PAGE) {
      free();
    }
    table.fillWithZeros();
  }

  void free() {
    pages = new Object[0][];
    size = 0;
    parents.resize(0);
    hashes.resize(0);
    table.resize(0);
  }

  /** The slot that has the object, or else the empty one in which it belongs. */
  private int slotOf(Object object, int hash) {
    int mask = table.length() - 1;
    int slot = hash & mask;
    for (int entry = table.get(slot); entry != 0; entry = table.get(slot)) {

      if (get(entry - 1) == object) {
        break;
      }
      slot = (slot + 1) & mask;
    }
    return slot;
  }

  private void grow() {
    int capacity = Math.max(PAGE, 2 * size);
    table.resize(2 * capacity);
    table.fillWithZeros();
    int mask = table.length() - 1;
    for (int index = 0; index < size; index++) {
      int slot = hashes.get(index) & mask;
      while (table.get(slot) != 0) {
        slot = (slot + 1) & mask;
      }
      table.set(slot, index + 1);
    }
    hashes.resize(capacity);
    parents.resize(capacity);
  }
}
