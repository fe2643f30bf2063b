package dev.lifeguard.fishing;

/** Where a thing starts and how it moves. One instance configures many, so it makes no garbage. */
final class Launch {
  double x;
  double y;
  double vx;
  double vy;

  Launch from(double x, double y) {
    this.x = x;
    this.y = y;
    return this;
  }

  Launch moving(double vx, double vy) {
    this.vx = vx;
    this.vy = vy;
    return this;
  }
}
