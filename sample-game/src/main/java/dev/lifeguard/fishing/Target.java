package dev.lifeguard.fishing;

import dev.lifeguard.pool.SimplePool;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The fish that the player hit last, with a scar for each hit. */
final class Target {
  /** Where a bullet hit, from the middle of the fish. */
  static final class Scar {
    double x;
    double y;
  }

  final List<Scar> scars = new ArrayList<>();
  final SimplePool<Scar> pool = new SimplePool<>(Scar::new);

  private final boolean pooling;

  // The sea may release the fish at any time, and its pool hand it out as another.
  private @Nullable Fish fish;
  private int generation;

  Target(boolean pooling) {
    this.pooling = pooling;
  }

  /** Null once it has been caught or has swum away. */
  @Nullable Fish fish() {
    if (fish == null) {
      return null;
    }
    boolean swimming = pooling ? fish.isInUse(generation) : fish.health > 0;
    return swimming ? fish : null;
  }

  void hit(Fish wounded, Bullet bullet) {
    if (wounded != fish()) {
      fish = wounded;
      generation = wounded.generation();
      scars.clear();
      pool.releaseAll();
    }
    Scar scar = pooling ? pool.acquire() : new Scar();
    scar.x = (bullet.x - wounded.x) / 2;
    scar.y = (bullet.y - wounded.y) / 2;
    scars.add(scar);
  }
}
