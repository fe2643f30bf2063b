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
    return free.isEmpty() ? new Net() : free.removeFirst();
  }

  void giveBack(Net net) {
    if (free.size() >= max) {
      return;
    }
    if (fault == Fault.DOUBLE_ACQUIRE) {
      free.push(net); // Bug: a merge kept this old line beside the new one below.
    }
    free.addFirst(net);
  }
}
