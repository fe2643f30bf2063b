package com.example.safety;

import com.badlogic.gdx.utils.Array;
import com.badlogic.gdx.utils.Pool;
import com.example.kit.MakerPool;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.Arrays;
import java.util.Properties;
import java.util.TimeZone;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.locks.LockSupport;

/** Prints all that a game could notice of an agent, and is as rude to it as games are. */
public final class Manners {
  public static final int EXIT_CODE = 7;

  /** Tells on whoever calls its methods. */
  public static class Touchy implements Pool.Poolable, Cloneable {
    @Override
    public void reset() {}

    @Override
    public boolean equals(Object other) {
      return tell("equals") == 0;
    }

    @Override
    public int hashCode() {
      return tell("hashCode");
    }

    @Override
    public String toString() {
      return "touchy " + tell("toString");
    }

    @Override
    public Touchy clone() throws CloneNotSupportedException {
      return (Touchy) super.clone();
    }
  }

  /** The game makes copies of it. */
  public static final class Sheep extends Touchy {}

  private static final class TouchyPool extends MakerPool<Touchy> {
    TouchyPool() {
      super(Touchy::new);
    }

    @Override
    public boolean equals(Object other) {
      return tell("the pool's equals") == 0;
    }

    @Override
    public int hashCode() {
      return tell("the pool's hashCode");
    }

    @Override
    public String toString() {
      return "pool " + tell("the pool's toString");
    }
  }

  private Manners() {}

  public static void main(String[] args) throws Exception {
    setsUpTheJdk();
    System.setErr(new PrintStream(OutputStream.nullOutputStream()));
    System.setProperties(new Properties());
    Thread.setDefaultUncaughtExceptionHandler((thread, e) -> System.out.println("crash: " + e));
    misusesWhileInterrupted();
    clones();
    throwsFromPools();
    System.out.println("threads: " + Thread.activeCount() + ", next " + new Thread().getName());
    System.exit(EXIT_CODE);
  }

  /** The JDK reads each of these once, when it is first needed. */
  private static void setsUpTheJdk() {
    System.setProperty("user.timezone", "Asia/Tokyo");
    System.setProperty("java.util.concurrent.ForkJoinPool.common.parallelism", "23");
    System.out.println(TimeZone.getDefault().getID());
    System.out.println(ForkJoinPool.getCommonPoolParallelism());
  }

  private static void misusesWhileInterrupted() {
    Pool<Touchy> pool = new TouchyPool();
    Touchy one = pool.obtain();
    pool.freeAll(Array.with(one, pool.obtain()));
    Thread.getAllStackTraces().keySet().forEach(Thread::interrupt);
    pool.free(one); // @again
    System.out.println("still interrupted: " + Thread.interrupted());
    LockSupport.unpark(Thread.currentThread());
    pool.free(one); // @third
    // It would never return if its permit had been used up.
    LockSupport.park();
  }

  @SuppressWarnings("ReferenceEquality") // Its equals would tell on us.
  private static void clones() throws CloneNotSupportedException {
    Pool<Touchy> pool = new MakerPool<>(Sheep::new);
    Touchy original = pool.obtain();
    Touchy copyOfUsed = original.clone();
    pool.free(original);
    Touchy copyOfIdle = original.clone();
    pool.free(copyOfUsed);
    pool.free(copyOfIdle);
    System.out.println(pool.obtain() == copyOfIdle && pool.obtain() == copyOfUsed);
  }

  private static void throwsFromPools() {
    Pool<String> failing =
        new MakerPool<>(
            () -> {
              throw new IllegalStateException("none left");
            });
    Pool<String> missing = null;
    printFailure(() -> failing.obtain());
    printFailure(() -> failing.free(null));
    printFailure(() -> failing.freeAll(null));
    printFailure(() -> missing.obtain());
  }

  private static void printFailure(Runnable call) {
    try {
      call.run();
    } catch (RuntimeException e) {
      System.out.println(e + " " + Arrays.toString(e.getStackTrace()));
    }
  }

  private static int tell(String method) {
    System.out.println("called " + method);
    return 1;
  }
}
