package com.example.plugin;

import com.badlogic.gdx.utils.Pool;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;

/** Has a finding of each severity and causes every kind of event. Given "idle", it does nothing. */
public final class FaultyGame {
  /** Holds all that Mission Control would otherwise act on. */
  public static final String THREAD =
      "<b>{score}{lifeguardList3}</b> [link](nowhere) \\x3c \033[31m";

  static final class Bullet {}

  static final class Coin {}

  static final class Gem {}

  static final class Spark {}

  static final class Things<T> extends Pool<T> {
    private final Supplier<T> maker;

    Things(Supplier<T> maker, int max) {
      super(0, max);
      this.maker = maker;
    }

    @Override
    protected T newObject() {
      return maker.get();
    }
  }

  private static final List<Object> KEPT = new ArrayList<>();

  static volatile byte[] snapshot;

  private FaultyGame() {}

  public static void main(String[] args) {
    if (List.of(args).contains("idle")) {
      return;
    }
    Thread.currentThread().setName(THREAD);
    // The agent holds the game at its first fault until JFR runs, so all frames are recorded.
    releaseTwice(new Things<>(Coin::new, 9));
    leak();
    for (int frame = 0; frame < 400; frame++) {
      frame(frame);
      LockSupport.parkNanos(5_000_000);
    }
    releaseTwice(new Things<>(Bullet::new, 9));
    releaseElsewhere();
    churn();
    for (int i = 0; i < 200; i++) {
      KEPT.set(0, new byte[100_000]);
    }
    System.gc();
  }

  private static void frame(int frame) {
    snapshot = Snapshots.take();
    if (frame == 100) {
      LockSupport.parkNanos(200_000_000);
    }
  }

  private static void leak() {
    Pool<Bullet> bullets = new Things<>(Bullet::new, 9);
    KEPT.add(null);
    KEPT.add(bullets);
    for (int shot = 0; shot < 50_000; shot++) {
      Bullet bullet = bullets.obtain();
      if (shot % 50 != 0) {
        bullets.free(bullet);
      }
    }
  }

  private static <T> void releaseTwice(Pool<T> pool) {
    T thing = pool.obtain();
    pool.free(thing);
    pool.free(thing);
  }

  private static void releaseElsewhere() {
    Pool<Gem> mine = new Things<>(Gem::new, 9);
    Pool<Gem> theirs = new Things<>(Gem::new, 9);
    theirs.free(mine.obtain());
  }

  private static void churn() {
    Pool<Spark> sparks = new Things<>(Spark::new, 4);
    List<Spark> burst = new ArrayList<>();
    for (int frame = 0; frame < 100; frame++) {
      while (burst.size() < 40) {
        burst.add(sparks.obtain());
      }
      for (Spark spark : burst) {
        sparks.free(spark);
      }
      burst.clear();
    }
    sparks.clear();
  }
}

/** Its name does not tell its source file. */
final class Snapshots {
  private Snapshots() {}

  static byte[] take() {
    return new byte[200_000];
  }
}
