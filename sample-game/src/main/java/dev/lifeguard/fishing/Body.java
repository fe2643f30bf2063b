package dev.lifeguard.fishing;

import dev.lifeguard.pool.Pooled;

/** A pooled thing that moves. Distances are in pixels, and times in frames. */
abstract class Body<K> extends Pooled<K> {
  double x;
  double y;
  double vx;
  double vy;
  int age;

  Body(K type) {
    super(type);
  }

  void launch(Launch launch) {
    x = launch.x;
    y = launch.y;
    vx = launch.vx;
    vy = launch.vy;
    age = 0;
  }

  final void move() {
    x += vx;
    y += vy;
    age++;
  }

  final boolean isWithin(double distance, Body<?> other) {
    double dx = other.x - x;
    double dy = other.y - y;
    return dx * dx + dy * dy < distance * distance;
  }
}
