package com.example.leaks;

import com.badlogic.gdx.utils.Pool;
import com.example.kit.MakerPool;
import java.io.IOException;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.lang.ref.Reference;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.LockSupport;

/**
 * Plays frames without garbage until it reads a line, and then prints how many collections there
 * were. With {@code frame} named as its frame method, it is never paused for a search, so the
 * agent's thread must do the work. Arguments add to the game: {@code leak}, {@code break}, {@code
 * other-thread} and {@code huge}.
 */
public final class LongGame {
  public static final int LOST = 25;

  public static final class Bullet {}

  public static final class Inventory {}

  public static final class OfAnOldLevel {}

  public static final class OnAnotherThread {}

  public static final class Platform {}

  private static final Pool<Bullet> BULLETS = new MakerPool<>(Bullet::new);
  private static final Pool<Inventory> ITEMS = new MakerPool<>(Inventory::new);
  private static final Pool<OnAnotherThread> JOBS = new MakerPool<>(OnAnotherThread::new);
  private static final Pool<Platform> PLATFORMS = new MakerPool<>(Platform::new);
  private static final Deque<Platform> LEVEL = new ArrayDeque<>();
  private static final List<Object> INVENTORY = new ArrayList<>();
  private static final List<Object> SCENERY = new ArrayList<>();

  private LongGame() {}

  public static void main(String[] args) throws IOException {
    List<String> modes = List.of(args);
    for (int i = 0; i < (modes.contains("huge") ? 4_100_000 : 30_000); i++) {
      SCENERY.add(new Object());
    }
    dropALevelWithItsPool();
    if (modes.contains("other-thread")) {
      holdOnAnotherThread();
    }
    while (LEVEL.size() < 40) {
      LEVEL.add(PLATFORMS.obtain()); // @platform
    }
    Deque<Bullet> flying = new ArrayDeque<>();
    for (int frame = 0; System.in.available() == 0; frame++) {
      frame(frame, modes, flying);
      LockSupport.parkNanos(3_000_000);
    }
    long collections = 0;
    for (GarbageCollectorMXBean collector : ManagementFactory.getGarbageCollectorMXBeans()) {
      collections += collector.getCollectionCount();
    }
    System.out.println(collections + " collections, " + flying.size() + " flying");
  }

  private static void frame(int frame, List<String> modes, Deque<Bullet> flying) {
    if (frame == 100 && modes.contains("leak")) {
      flying.clear();
    }
    if (frame == 100 && modes.contains("break")) {
      LEVEL.remove();
    }
    flying.add(BULLETS.obtain()); // @bullet
    if (flying.size() > LOST) {
      BULLETS.free(flying.remove());
    }
    Inventory item = ITEMS.obtain(); // @item
    if (frame % 5 == 0) {
      INVENTORY.add(item);
    } else {
      ITEMS.free(item);
    }
    JOBS.free(JOBS.obtain());
  }

  private static void dropALevelWithItsPool() {
    Pool<OfAnOldLevel> pool = new MakerPool<>(OfAnOldLevel::new);
    List<OfAnOldLevel> level = new ArrayList<>();
    while (level.size() < 50) {
      level.add(pool.obtain());
    }
  }

  /** That thread never calls a pool, so the agent cannot see its local variables. */
  private static void holdOnAnotherThread() {
    Deque<Object> handOver = new ArrayDeque<>(List.of(JOBS.obtain()));
    Thread holder =
        new Thread(
            () -> {
              Object job = handOver.remove();
              try {
                new CountDownLatch(1).await();
              } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
              } finally {
                Reference.reachabilityFence(job);
              }
            });
    holder.setDaemon(true);
    holder.start();
  }
}
