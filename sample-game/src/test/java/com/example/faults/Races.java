package com.example.faults;

import com.badlogic.gdx.utils.Pool;
import com.badlogic.gdx.utils.Pools;
import com.example.kit.MakerPool;
import com.example.kit.Threads;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;

/** Uses pools that are not thread-safe from two threads. */
public final class Races {
  public static final class Made {}

  public static final class Reset {}

  public static final class Global {}

  public static final class Alternating {}

  public static final class UnderMonitor {}

  public static final class UnderLock {}

  public static final class UnderDistantLock {}

  public static final class OwnPoolUnderLock {}

  public static final class InExecutor {}

  public static final class TwoLocks {}

  public static final class OnceUnlocked {}

  /** No frame on the stack refers to this class's lock while it is held. */
  private static final class Locks {
    static final ReadWriteLock POOLS = new ReentrantReadWriteLock();
  }

  private static final class LateLocks {
    static final Lock POOLS = new ReentrantLock();
  }

  private static final ExecutorService LOADER = Executors.newSingleThreadExecutor();

  private Races() {}

  public static void main(String[] args) {
    enterWhileThePoolCreates();
    enterWhileThePoolResets();
    visitALibrarysSharedPool();
    takeTurns();
    useUnderOneLock();
    useUnderOneLockInAnExecutor();
    useUnderTwoLocks();
    forgetTheLockOnce();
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

  private static void useUnderOneLock() {
    alternate(
        () -> {
          synchronized (Races.class) {
            Pools.free(Pools.obtain(UnderMonitor.class));
          }
        });
    alternate(
        () -> {
          Locks.POOLS.writeLock().lock();
          try {
            Pools.free(Pools.obtain(UnderDistantLock.class));
          } finally {
            Locks.POOLS.writeLock().unlock();
          }
        });
    Lock lock = new ReentrantLock();
    alternate(() -> under(lock, () -> Pools.free(Pools.obtain(UnderLock.class))));
    Pool<OwnPoolUnderLock> own = new MakerPool<>(OwnPoolUnderLock::new);
    alternate(() -> under(lock, () -> own.free(own.obtain())));
  }

  private static void useUnderOneLockInAnExecutor() {
    Runnable use =
        () -> {
          LateLocks.POOLS.lock();
          try {
            Pools.free(Pools.obtain(InExecutor.class));
          } finally {
            LateLocks.POOLS.unlock();
          }
        };
    use.run();
    CompletableFuture.runAsync(use, LOADER).join();
    use.run();
    LOADER.shutdown();
  }

  private static void useUnderTwoLocks() {
    Lock mine = new ReentrantLock();
    Runnable use = () -> Pools.free(Pools.obtain(TwoLocks.class)); // @TwoLocks
    under(mine, use);
    Threads.run("loader", () -> under(new ReentrantLock(), use));
    under(mine, use);
  }

  private static void forgetTheLockOnce() {
    Lock lock = new ReentrantLock();
    Runnable use = () -> Pools.free(Pools.obtain(OnceUnlocked.class)); // @OnceUnlocked
    alternate(() -> under(lock, use));
    use.run();
  }

  private static void alternate(Runnable use) {
    use.run();
    for (int i = 0; i < 3; i++) {
      Threads.run("loader", use);
      use.run();
    }
  }

  private static void under(Lock lock, Runnable work) {
    lock.lock();
    try {
      work.run();
    } finally {
      lock.unlock();
    }
  }
}
