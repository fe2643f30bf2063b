package com.example.healthy;

import com.badlogic.gdx.utils.Pool;
import com.example.kit.MakerPool;
import java.util.ArrayDeque;
import java.util.Deque;

/**
 * Drops each level's pool with its objects. The pool is old by then and the objects are young, so
 * young collections take them and leave it lying.
 */
public final class DroppedLevels {
  public static final class Particle {
    final byte[] picture = new byte[20_000];
  }

  private DroppedLevels() {}

  public static void main(String[] args) {
    for (int level = 0; level < 20; level++) {
      Pool<Particle> pool = new MakerPool<>(Particle::new, 0);
      Deque<Particle> onScreen = new ArrayDeque<>();
      for (int frame = 0; frame < 5_000; frame++) {
        onScreen.add(pool.obtain());
        if (onScreen.size() > 30) {
          pool.free(onScreen.remove());
        }
      }
      onScreen.clear();
    }
  }
}
