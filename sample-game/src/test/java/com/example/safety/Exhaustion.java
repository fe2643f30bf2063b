package com.example.safety;

import com.badlogic.gdx.utils.Pool;
import com.example.kit.MakerPool;
import java.util.ArrayList;
import java.util.List;

/** Runs out of stack or heap while it uses a pool, catches that, and plays on. */
public final class Exhaustion {
  static final class Spark {}

  private static final Pool<Spark> POOL = new MakerPool<>(Spark::new);
  private static final List<long[]> HOARD = new ArrayList<>(100_000);

  /** An error can cut a release short, and that spark would really be lost if nothing kept it. */
  private static final List<Spark> KEPT = new ArrayList<>(3);

  private static Spark latest;

  private Exhaustion() {}

  public static void main(String[] args) throws InterruptedException {
    Thread.setDefaultUncaughtExceptionHandler((thread, e) -> System.out.println("crash: " + e));
    for (int round = 0; round < 3; round++) {
      try {
        if (args[0].equals("stack")) {
          dive();
        } else {
          hoard();
        }
      } catch (StackOverflowError | OutOfMemoryError e) {
        KEPT.add(latest);
        System.out.println("caught " + e.getClass());
      }
    }
    Skirmish.fire(Skirmish.SHOTS);
    System.out.println("played");
  }

  @SuppressWarnings("InfiniteRecursion")
  private static void dive() {
    latest = POOL.obtain();
    POOL.free(latest);
    dive();
  }

  /** Stays at the brink for a while, so that every thread meets it. */
  private static void hoard() throws InterruptedException {
    POOL.free(POOL.obtain());
    for (int size = 1 << 16; ; ) {
      try {
        HOARD.add(new long[size]);
        POOL.free(POOL.obtain());
      } catch (OutOfMemoryError full) {
        if (size == 0) {
          Thread.sleep(500);
          HOARD.clear();
          throw full;
        }
        size /= 16;
      }
    }
  }
}
