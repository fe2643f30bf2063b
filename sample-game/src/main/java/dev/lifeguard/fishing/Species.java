package dev.lifeguard.fishing;

import java.util.List;

/** The kinds of fish. Residents are always there; visitors take turns, a season each. */
enum Species {
  SARDINE(13, 2.0, 1, 1, 12),
  CLOWNFISH(17, 1.3, 2, 3, 7),
  TANG(21, 1.5, 3, 5, 6),
  SNAPPER(25, 1.1, 4, 8, 5),
  PUFFER(24, 0.9, 5, 12, 3),
  ANGELFISH(24, 1.2, 4, 10, 4),
  TUNA(36, 2.3, 6, 20, 3),
  GOLDFISH(19, 1.8, 4, 25, 4),
  SHARK(56, 1.4, 14, 60, 1);

  static final List<Species> RESIDENTS = List.of(SARDINE, CLOWNFISH, TANG, SNAPPER);
  static final List<Species> VISITORS = List.of(PUFFER, ANGELFISH, TUNA, GOLDFISH, SHARK);

  /** Half its length, in pixels. */
  final double radius;

  /** Pixels a frame. */
  final double speed;

  final int health;
  final int worth;
  final int largestShoal;

  Species(double radius, double speed, int health, int worth, int largestShoal) {
    this.radius = radius;
    this.speed = speed;
    this.health = health;
    this.worth = worth;
    this.largestShoal = largestShoal;
  }
}
