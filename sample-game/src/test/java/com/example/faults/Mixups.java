package com.example.faults;

import com.badlogic.gdx.utils.Array;
import com.badlogic.gdx.utils.Pool;
import com.badlogic.gdx.utils.Pools;
import com.example.kit.Garbage;
import com.example.kit.MakerPool;
import java.util.ArrayList;
import java.util.List;

/** Hands one object to two owners, and sends objects to the wrong pool. */
public final class Mixups {
  public static final class Singleton {}

  public static final class Strayed {}

  public static final class Ignored {}

  public static final class IgnoredInBulk {}

  public static final class Migrated {}

  /** The pools outlive the collection, so that what they lost would pass for a leak. */
  private static final List<Pool<?>> POOLS = new ArrayList<>();

  private Mixups() {}

  public static void main(String[] args) {
    handOutTwice();
    releaseToAnotherPool();
    releaseToAFacade();
    Garbage.collect();
  }

  private static void handOutTwice() {
    Singleton only = new Singleton();
    Pool<Singleton> pool = new MakerPool<>(() -> only);
    pool.obtain(); // @first-owner
    pool.obtain(); // @second-owner
    pool.obtain();
  }

  private static void releaseToAnotherPool() {
    Pool<Strayed> home = new MakerPool<>(Strayed::new); // @home
    Pool<Strayed> other = new MakerPool<>(Strayed::new, 4); // @other
    POOLS.addAll(List.of(home, other));
    for (int i = 0; i < 500; i++) {
      home.free(home.obtain());
      Strayed object = home.obtain(); // @Strayed-acquire
      other.free(object); // @Strayed-release
    }
  }

  private static void releaseToAFacade() {
    Pool<Ignored> ignored = new MakerPool<>(Ignored::new);
    Pool<IgnoredInBulk> inBulk = new MakerPool<>(IgnoredInBulk::new);
    Pool<Migrated> migrated = new MakerPool<>(Migrated::new);
    POOLS.addAll(List.of(ignored, inBulk, migrated, Pools.get(Migrated.class)));
    for (int i = 0; i < 500; i++) {
      Ignored first = ignored.obtain(); // @Ignored-acquire
      Pools.free(first); // @Ignored-release
      IgnoredInBulk second = inBulk.obtain(); // @IgnoredInBulk-acquire
      Pools.freeAll(Array.with(second)); // @IgnoredInBulk-release
      Migrated third = migrated.obtain(); // @Migrated-acquire
      Pools.free(third); // @Migrated-release
    }
  }
}
