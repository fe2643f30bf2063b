package dev.lifeguard.fishing;

/** The net that opens where a bullet hits. */
final class Net {
  static final int LIFETIME = 24;

  double x;
  double y;
  int age;
}
