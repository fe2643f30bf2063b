package com.example.counts;

import com.badlogic.gdx.utils.Pool;
import com.example.kit.MakerPool;

/** One line makes a tenth of the acquires, and another the rest. */
public final class UnevenLines {
  static final class Spark {}

  private UnevenLines() {}

  @SuppressWarnings("DuplicateBranches") // They differ in their line.
  public static void main(String[] args) {
    // The first fault holds the game until JFR runs, so all later samples have a stack trace.
    releaseTwice();
    Pool<Spark> sparks = new MakerPool<>(Spark::new);
    for (int i = 0; i < 1_000_000; i++) {
      Spark spark;
      if (i % 10 == 0) {
        spark = sparks.obtain(); // @rare
      } else {
        spark = sparks.obtain(); // @busy
      }
      sparks.free(spark);
    }
    releaseTwice();
  }

  private static void releaseTwice() {
    Pool<Spark> pool = new MakerPool<>(Spark::new);
    Spark spark = pool.obtain();
    pool.free(spark);
    pool.free(spark); // @again
  }
}
