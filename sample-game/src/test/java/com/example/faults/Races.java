package com.example.faults;

import com.badlogic.gdx.utils.Pool;
import com.badlogic.gdx.utils.Pools;
import com.example.kit.MakerPool;
import com.example.kit.Threads;

/** Uses pools that are not thread-safe from two threads. */
public final class Races {
  public static final class Made {}

  public static final class Reset {}

  public static final class Global {}

  public static final class Alternating {}

  private Races() {}

  public static void main(String[] args) {
    enterWhileThePoolCreates();
    enterWhileThePoolResets();
    visitALibrarysSharedPool();
    takeTurns();
  }

  private static void enterWhileThePoolCreates() {
    class SlowPool extends Pool<Made> {
      private boolean busy;

      @Override
      protected Made newObject() {
        if (!busy) {
          busy = true;
          Threads.run("intruder", () -> intrude(this));
        }
        return new Made();
      }
    }
    Pool<Made> pool = new SlowPool();
    pool.free(pool.obtain());
  }

  private static void intrude(Pool<Made> pool) {
    pool.obtain(); // @Made
  }

  private static void enterWhileThePoolResets() {
    Pool<Reset> pool =
        new MakerPool<>(Reset::new) {
          @Override
          protected void reset(Reset object) {
            Threads.run("intruder", () -> obtain()); // @Reset
          }
        };
    pool.free(pool.obtain());
  }

  private static void visitALibrarysSharedPool() {
    Pools.free(Pools.obtain(Global.class));
    Threads.run("loader", () -> Pools.free(Pools.obtain(Global.class))); // @Global
    Pools.free(Pools.obtain(Global.class));
  }

  private static void takeTurns() {
    Pool<Alternating> pool = new MakerPool<>(Alternating::new);
    for (int i = 0; i < 10; i++) {
      pool.free(pool.obtain());
      Threads.run("helper", () -> pool.free(pool.obtain())); // @Alternating
    }
  }
}
