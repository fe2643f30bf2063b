package com.example.safety;

import com.badlogic.gdx.utils.Pool;
import com.example.kit.Garbage;
import com.example.kit.MakerPool;

/** Makes so many acquires, loses one object in a hundred, and prints the heap in use at its end. */
public final class Soak {
  public static final int LOSES_ONE_IN = 100;

  public static final class Drop implements Pool.Poolable {
    @Override
    public void reset() {}
  }

  private Soak() {}

  public static void main(String[] args) {
    // The fault comes first, so that its chunk is the first to be dropped.
    Skirmish.main(args);
    Pool<Drop> pool = new MakerPool<>(Drop::new);
    Drop[] falling = new Drop[1024];
    long acquires = Long.parseLong(args[0]);
    for (long i = 0; i < acquires; i++) {
      int slot = (int) i & (falling.length - 1);
      if (falling[slot] != null && i % LOSES_ONE_IN != 0) {
        pool.free(falling[slot]);
      }
      falling[slot] = pool.obtain(); // @leak
    }
    Garbage.collect();
    pool.free(falling[0]);
    System.out.println(Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory());
  }
}
