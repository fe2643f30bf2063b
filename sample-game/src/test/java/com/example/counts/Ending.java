package com.example.counts;

import com.badlogic.gdx.utils.Array;
import com.badlogic.gdx.utils.Pool;
import com.example.kit.MakerPool;
import java.util.concurrent.CountDownLatch;

/** Plays a little, with one fault, and then ends in the way that its argument names. */
public final class Ending {
  public static final class Bullet {}

  private Ending() {}

  public static void main(String[] args) throws InterruptedException {
    Pool<Bullet> pool = new MakerPool<>(Bullet::new);
    for (int i = 0; i < 10_000; i++) {
      Bullet bullet = pool.obtain(); // @acquire
      pool.free(bullet); // @release
    }
    Array<Bullet> volley = Array.with(pool.obtain(), pool.obtain(), pool.obtain()); // @volley
    pool.freeAll(volley); // @bulk
    pool.clear();
    pool.free(volley.first()); // @again
    System.out.println("played");
    switch (args[0]) {
      case "exit" -> System.exit(3);
      case "throw" -> throw new IllegalStateException("game over");
      case "wait" -> new CountDownLatch(1).await();
      default -> {}
    }
  }
}
