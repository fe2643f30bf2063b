package com.example.libraries;

import dev.lifeguard.pool.SimplePool;
import java.util.List;

/** Its one fault: 30 sparks go to the wrong pool. Their own pool takes them back with the rest. */
public final class StrayedBeforeReleaseAll {
  public static final class Particle {}

  private static final SimplePool<Particle> SPARKS = new SimplePool<>(Particle::new);
  private static final SimplePool<Particle> SMOKE = new SimplePool<>(Particle::new);

  private StrayedBeforeReleaseAll() {}

  public static void main(String[] args) {
    for (int i = 0; i < 99; i++) {
      SMOKE.acquire();
    }
    for (int frame = 0; frame < 600; frame++) {
      Particle spark = SPARKS.acquire();
      if (frame % 20 == 0) {
        SMOKE.release(spark); // @strayed
      } else {
        SPARKS.release(spark);
      }
      if (frame == 199) {
        List.of(SPARKS).forEach(SimplePool::releaseAll);
      } else if (frame % 200 == 199) {
        SPARKS.releaseAll();
      }
    }
  }
}
