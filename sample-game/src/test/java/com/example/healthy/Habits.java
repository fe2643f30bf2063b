package com.example.healthy;

import com.badlogic.gdx.utils.Pool;
import com.badlogic.gdx.utils.Pools;
import com.example.kit.Garbage;
import com.example.kit.MakerPool;
import com.example.kit.Threads;

/** Does things that look like misuse and are not. Each has a pooled type of its own. */
public final class Habits {
  public static final class Prewarmed {}

  public static final class HandedOver {}

  public static final class HandedOverGlobally {}

  public static final class Locked {}

  public record AllEqual() {}

  public static final class Part {}

  public static final class Whole implements Pool.Poolable {
    private static final Pool<Part> PARTS = new MakerPool<>(Part::new);

    private Part part;

    @Override
    public void reset() {
      PARTS.free(part);
      part = null;
    }
  }

  private Habits() {}

  public static void main(String[] args) {
    prewarmWithNewObjects();
    fillOnALoadingThread();
    shareUnderALock();
    poolEqualObjects();
    releasePartsInAReset();
    Garbage.collect();
  }

  private static void prewarmWithNewObjects() {
    Pool<Prewarmed> pool = new MakerPool<>(Prewarmed::new);
    for (int i = 0; i < 50; i++) {
      pool.free(new Prewarmed());
    }
    pool.free(pool.obtain());
  }

  private static void fillOnALoadingThread() {
    Pool<HandedOver> pool = new MakerPool<>(HandedOver::new);
    Runnable use =
        () -> {
          for (int i = 0; i < 1_000; i++) {
            pool.free(pool.obtain());
            Pools.free(Pools.obtain(HandedOverGlobally.class));
          }
        };
    Threads.run("loader", () -> pool.fill(50));
    Threads.run("loader", use);
    use.run();
  }

  private static void shareUnderALock() {
    Pool<Locked> pool = new MakerPool<>(Locked::new);
    Threads.runTogether(
        4,
        () -> {
          for (int i = 0; i < 50_000; i++) {
            Locked object;
            synchronized (pool) {
              object = pool.obtain();
            }
            synchronized (pool) {
              pool.free(object);
            }
          }
        });
  }

  private static void poolEqualObjects() {
    Pool<AllEqual> pool = new MakerPool<>(AllEqual::new);
    AllEqual first = pool.obtain();
    AllEqual second = pool.obtain();
    pool.free(first);
    pool.free(second);
  }

  private static void releasePartsInAReset() {
    Pool<Whole> pool = new MakerPool<>(Whole::new);
    for (int i = 0; i < 1_000; i++) {
      Whole whole = pool.obtain();
      whole.part = Whole.PARTS.obtain();
      pool.free(whole);
    }
  }
}
