package com.example.libraries;

import dev.lifeguard.pool.CheckedPool;
import dev.lifeguard.pool.Pooled;
import dev.lifeguard.pool.SimplePool;
import java.util.List;

/**
 * Leaves half of its objects for the end of a level, and never calls {@code releaseAll()} directly.
 * A script ends the embers' first level. The shots' first level never ends.
 */
public final class IndirectReleaseAll {
  public static final class Ember {}

  public static final class Shot extends Pooled.Unkeyed {}

  private static final String SCRIPT = "releaseAll\n";
  private static final SimplePool<Ember> EMBERS = new SimplePool<>(Ember::new);
  private static final CheckedPool<Shot> SHOTS = new CheckedPool<>(Shot::new);

  private IndirectReleaseAll() {}

  public static void main(String[] args) throws ReflectiveOperationException {
    for (int frame = 1; frame <= 6_000; frame++) {
      Ember ember = EMBERS.acquire();
      Shot shot = SHOTS.acquire();
      if (frame % 2 == 0) {
        EMBERS.release(ember);
        SHOTS.release(shot);
      }
      if (frame == 300) {
        SimplePool.class.getMethod(SCRIPT.strip()).invoke(EMBERS);
      } else if (frame % 10_000 == 0) {
        List.of(SHOTS).forEach(CheckedPool::releaseAll);
      }
    }
  }
}
