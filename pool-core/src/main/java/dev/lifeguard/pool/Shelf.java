package dev.lifeguard.pool;

/**
 * A distributor's idle objects of one type. It stacks their {@link Slots}, because storing a
 * reference costs a GC barrier.
 */
final class Shelf<K> extends IdleStack {
  final Distributor<K, ?> owner;
  final K type;

  private int[] slots = new int[0];

  Shelf(Distributor<K, ?> owner, K type) {
    super(owner.settings);
    this.owner = owner;
    this.type = type;
  }

  void push(int slot) {
    slots[top++] = slot;
  }

  int slotAt(int index) {
    return slots[index];
  }

  long idleSinceOfSlot(int slot, long ifUntimed) {
    for (int index = bottom; index < timed; index++) {
      if (slots[index] == slot) {
        return idleSince(index);
      }
    }
    return ifUntimed;
  }

  @Override
  void moveToArrayOf(int length) {
    slots = moved(slots, new int[length]);
  }
}
