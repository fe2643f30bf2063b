package com.example.counts;

import com.badlogic.gdx.utils.Pool;
import com.example.kit.MakerPool;

/** Uses a pool for the first time once JFR is running, and only once. */
public final class LatePool {
  static final class Spark {}

  private static final Pool<Spark> SPARKS = new MakerPool<>(Spark::new);

  private LatePool() {}

  public static void main(String[] args) {
    // A fault holds the game until JFR runs.
    Pool<Object> first = new MakerPool<>(Object::new);
    Object object = first.obtain();
    first.free(object);
    first.free(object);

    SPARKS.free(SPARKS.obtain()); // @late
  }
}
