package com.example.faults;

import com.badlogic.gdx.utils.Pool;
import com.example.kit.MakerPool;

/** Dies with no chance to clean up, in the statement after its fault. */
public final class CrashAfterDoubleRelease {
  static final class Bullet {}

  private CrashAfterDoubleRelease() {}

  public static void main(String[] args) {
    Pool<Bullet> pool = new MakerPool<>(Bullet::new);
    Bullet bullet = pool.obtain(); // @acquire
    pool.free(bullet); // @first
    pool.free(bullet); // @again
    Runtime.getRuntime().halt(9);
  }
}
