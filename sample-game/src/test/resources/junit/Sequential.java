package com.example.checked;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotSame;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.badlogic.gdx.math.Vector2;
import com.badlogic.gdx.utils.Pools;
import com.example.checked.Gun.Bullet;
import dev.lifeguard.junit.Allows;
import dev.lifeguard.junit.Keeps;
import dev.lifeguard.junit.LifeguardExtension;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Disabled;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Tests that JUnit runs one by one, in the order of their names. */
class Sequential {
  static class Leaks {
    @Test
    void a_healthy() {
      new Gun().fire(10_000).hitAll();
    }

    @Test
    void b_losesFifty() {
      new Gun().fire(50); // @fifty
    }

    @Test
    void c_losesOneOfManyAndItIsCollected() {
      Gun gun = new Gun();
      for (int i = 0; i < 20_000; i++) {
        gun.fire(1).hitAll();
      }
      gun.fire(1).flying.clear();
      System.gc();
    }

    @Test
    void d_healthy() {
      new Gun().fire(100).hitAll();
    }

    @Test
    void e_failsByItself() {
      assertEquals(2, new Gun().fire(1).flying.size);
    }

    @Test
    void f_isAborted() {
      new Gun().fire(1);
      assumeTrue(false);
    }
  }

  static class Misuse {
    @Test
    void a_releasesTwice() {
      new Gun().hitTwice();
    }

    @Test
    void b_innocent() {
      Gun gun = new Gun().fire(2);
      assertNotSame(gun.flying.get(0), gun.flying.get(1));
      gun.hitAll();
    }

    @Test
    void c_releasesTwiceOnTheSameLine() {
      Bullet bullet = Gun.SHARED.obtain();
      Gun.SHARED.free(bullet); // @otherFirst
      new Gun().hitAgain(bullet);
    }

    @Test
    void d_releasesToNoPool() {
      Pools.free(Gun.SHARED.obtain());
    }

    @Test
    @Allows("double-release")
    void e_allowed() {
      new Gun().hitTwice();
    }

    @Test
    @Keeps
    @Allows("wrong-pool")
    void f_allowsSomethingElse() {
      new Gun().hitTwice();
    }
  }

  static class HandWritten {
    static class Coin {}

    static class CoinPool {
      private final ArrayDeque<Coin> free = new ArrayDeque<>();

      Coin obtain() {
        return free.isEmpty() ? new Coin() : free.pop();
      }

      void release(Coin coin) {
        free.push(coin);
      }
    }

    /** It has a pool's shape, but nobody must return what it hands out. */
    static class Purse {
      private final ArrayDeque<Coin> coins = new ArrayDeque<>();

      Coin spend() {
        return coins.isEmpty() ? new Coin() : coins.pop();
      }

      void earn(Coin coin) {
        coins.push(coin);
      }
    }

    @Test
    void losesItsFirstObject() {
      new CoinPool().obtain();
    }

    @Test
    void releasesItsFirstObjectTwice() {
      CoinPool pool = new CoinPool();
      Coin coin = pool.obtain();
      pool.release(coin);
      pool.release(coin);
    }

    @Test
    void spends() {
      Purse purse = new Purse();
      purse.earn(new Coin());
      purse.spend();
      purse.spend();
    }
  }

  static class BareArray {
    static class SparkPool {
      private final int[][] free = new int[8][];
      private int size;

      int[] obtain() {
        return size == 0 ? new int[1] : free[--size];
      }

      void release(int[] spark) {
        free[size++] = spark;
      }
    }

    static final SparkPool POOL = new SparkPool();

    @Test
    void a_releasesTwice() {
      POOL.release(POOL.obtain());
      int[] spark = POOL.obtain();
      POOL.release(spark);
      POOL.release(spark);
    }

    @Test
    void b_suffers() {
      assertNotSame(POOL.obtain(), POOL.obtain());
    }
  }

  static class Lifecycle {
    @RegisterExtension static final LifeguardExtension SECOND = new LifeguardExtension();

    final Gun gun = new Gun().fire(1);

    @BeforeAll
    static void keepsForGood() {
      new Gun().fire(3);
    }

    @BeforeEach
    void load() {
      gun.fire(1);
    }

    @AfterEach
    void cleanUp() {
      gun.hitAll();
    }

    @Test
    @Disabled
    void a_disabled() {}

    @Test
    void b_cleanedUpAfterwards() {
      gun.fire(1);
    }

    @Test
    void c_losesThoseOfItsSetUp() {
      gun.flying.clear();
    }

    @Test
    void d_runsAStaticInitialiser() {
      assertEquals(100, Arsenal.RESERVE.flying.size);
    }

    static class Arsenal {
      static final Gun RESERVE = new Gun().fire(100);
    }

    @TestFactory
    List<DynamicTest> e_factory() {
      return List.of(
          dynamicTest("fires", () -> gun.fire(1)),
          dynamicTest("releasesTwice", () -> new Gun().hitTwice()),
          dynamicTest("hits", gun::hitAll));
    }

    @Nested
    class Inner {
      @Test
      void cleanedUpByTheOuterClass() {
        gun.fire(1);
      }
    }
  }

  @TestInstance(TestInstance.Lifecycle.PER_CLASS)
  static class OneInstance {
    final Gun gun = new Gun().fire(1);

    @Test
    void healthy() {}

    @AfterAll
    void releasesTwice() {
      gun.hitTwice();
    }
  }

  @Keeps(Vector2.class)
  static class Declared {
    @Test
    @Keeps(Bullet.class)
    void keepsBoth() {
      new Gun().fire(1);
      Pools.obtain(Vector2.class);
    }

    @Test
    void keepsOnlyOne() {
      new Gun().fire(1);
      Pools.obtain(Vector2.class);
    }
  }

  static class Threads {
    static final ExecutorService WORKER = Executors.newSingleThreadExecutor();
    static final CountDownLatch LOOP_MAY_FIRE = new CountDownLatch(1);
    static Thread loop;

    @BeforeAll
    static void startLoop() {
      loop =
          new Thread(
              () -> {
                try {
                  LOOP_MAY_FIRE.await();
                  Gun.withOwnPool().fire(1);
                } catch (InterruptedException e) {
                  throw new IllegalStateException(e);
                }
              });
      loop.start();
    }

    @AfterAll
    static void stop() {
      WORKER.shutdown();
    }

    @Test
    void a_healthyWhileTheLoopAcquires() throws InterruptedException {
      LOOP_MAY_FIRE.countDown();
      loop.join();
    }

    @Test
    void b_healthyOnAWorker() throws Exception {
      WORKER.submit(() -> Gun.withOwnPool().fire(1).hitAll()).get();
    }

    @Test
    void c_losesOnTheSameWorker() throws Exception {
      WORKER.submit(() -> Gun.withOwnPool().fire(1)).get();
    }

    @Test
    void d_workerReleasesAMomentLater() throws Exception {
      Gun gun = WORKER.submit(() -> Gun.withOwnPool().fire(1)).get().fire(1);
      CompletableFuture.delayedExecutor(10, TimeUnit.MILLISECONDS, WORKER).execute(gun::hitAll);
    }

    @Test
    void e_movedToAnotherThreadByJunit() {
      useSharedPool();
      assertTimeoutPreemptively(Duration.ofMinutes(1), Threads::useSharedPool);
      useSharedPool();
    }

    @Test
    void f_sharesAnUnsafePool() throws Exception {
      useSharedPool();
      WORKER.submit(Threads::useSharedPool).get();
      useSharedPool();
    }

    private static void useSharedPool() {
      Pools.free(Pools.obtain(Vector2.class));
    }
  }
}
