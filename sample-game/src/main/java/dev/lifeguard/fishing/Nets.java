package dev.lifeguard.fishing;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The open nets. */
final class Nets {
  final List<Net> open = new ArrayList<>();

  /** Null if the game does without pools. */
  private final @Nullable NetPool pool;

  Nets(@Nullable NetPool pool) {
    this.pool = pool;
  }

  void cast(double x, double y) {
    Net net = pool == null ? new Net() : pool.take();
    net.x = x;
    net.y = y;
    net.age = 0;
    // A net that the pool hands out twice jumps to the new hit, and is still given back once.
    if (!open.contains(net)) {
      open.add(net);
    }
  }

  void update() {
    for (int i = open.size() - 1; i >= 0; i--) {
      if (++open.get(i).age >= Net.LIFETIME) {
        Net closed = open.remove(i);
        if (pool != null) {
          pool.giveBack(closed);
        }
      }
    }
  }
}
