package com.example.libraries;

import dev.lifeguard.pool.CheckedPool;
import dev.lifeguard.pool.Generator;
import dev.lifeguard.pool.Pooled;
import dev.lifeguard.pool.SimplePool;

/** Leaves half of its objects for the end of a level that never comes. That end omits the coins. */
public final class QuitInFirstLevel {
  public static final class Ember {}

  public static final class Coin extends Pooled.Unkeyed {}

  public static final class Fish extends Pooled<String> {
    Fish(String species) {
      super(species);
    }
  }

  public abstract static class Shot extends Pooled.Unkeyed {}

  public static final class Laser extends Shot {}

  private static final SimplePool<Ember> EMBERS = new SimplePool<>(Ember::new);
  private static final CheckedPool<Coin> COINS = new CheckedPool<>(Coin::new);
  private static final Generator<String, Integer, Fish> FISH =
      new Generator<>(Fish::new, (fish, frame) -> {});
  private static final CheckedPool<Shot> SHOTS = new CheckedPool<>(Laser::new);

  /** Never loaded. */
  private static final class LevelEnd {
    static void run() {
      EMBERS.releaseAll();
    }
  }

  private QuitInFirstLevel() {}

  public static void main(String[] args) {
    for (int frame = 1; frame <= 2_000; frame++) {
      Ember ember = EMBERS.acquire();
      Shot shot = SHOTS.acquire();
      Fish fish = FISH.acquire("cod", frame);
      Coin coin = COINS.acquire(); // @coin
      if (frame % 2 == 0) {
        EMBERS.release(ember);
        SHOTS.release(shot);
        FISH.release(fish);
        COINS.release(coin);
      }
      if (frame % 5_000 == 0) {
        LevelEnd.run();
        Runnable later = SHOTS::releaseAll;
        later.run();
        FISH.distributor().releaseAll();
      }
    }
  }
}
