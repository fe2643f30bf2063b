package dev.lifeguard.fishing;

import java.util.Random;

/** Chance, through the methods of {@link Random} whose results every JDK must reproduce. */
final class Dice {
  private final Random random;

  Dice(long seed) {
    random = new Random(seed);
  }

  double between(double low, double high) {
    return low + (high - low) * random.nextDouble();
  }

  int below(int bound) {
    return random.nextInt(bound);
  }
}
