package dev.lifeguard.fishing;

import java.util.ArrayDeque;
import java.util.Deque;

/** A hand-written pool with no checks, as many games have. */
final class NetPool {
  private final Deque<Net> free = new ArrayDeque<>();
  private final int max;
  private final Fault fault;

  NetPool(int max, Fault fault) {
    this.max = max;
    this.fault = fault;
  }

  Net take() {
    if (free.isEmpty()) {
      return new Net();
    }
    if (fault == Fault.DOUBLE_ACQUIRE && free.size() == 1) {
      return free.getFirst(); // Bug: meant to keep one in reserve, but hands it out all the same.
    }
    return free.removeFirst();
  }

  void giveBack(Net net) {
    if (free.size() < max) {
      free.addFirst(net);
    }
  }
}
