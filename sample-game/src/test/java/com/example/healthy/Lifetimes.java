package com.example.healthy;

import com.badlogic.gdx.utils.Array;
import com.badlogic.gdx.utils.Pool;
import com.example.kit.Garbage;
import com.example.kit.MakerPool;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Random;

/** Keeps objects in use for a long time, for good reasons. Each has a pooled type of its own. */
public final class Lifetimes {
  public static final class InFlightAtTheEnd {}

  public static final class HeldForTheGame {}

  public static final class HeldForALevel {}

  public static final class LevellingOff {}

  public static final class Draining {}

  public static final class MixedLifetimes {}

  public static final class DroppedWithItsPool {}

  private static final List<Object> WORLD = new ArrayList<>();

  private Lifetimes() {}

  public static void main(String[] args) {
    endInMidFlight();
    holdForTheWholeGame();
    holdForEachLevel();
    growThenLevelOff();
    growThenDrain();
    liveForRandomTimes();
    dropPoolsWithTheirObjects();
    Garbage.collect();
  }

  private static void endInMidFlight() {
    Pool<InFlightAtTheEnd> pool = new MakerPool<>(InFlightAtTheEnd::new);
    Deque<InFlightAtTheEnd> flying = new ArrayDeque<>();
    WORLD.addAll(List.of(pool, flying));
    for (int frame = 0; frame < 20_000; frame++) {
      flying.add(pool.obtain());
      if (flying.size() > 300) {
        pool.free(flying.remove());
      }
    }
  }

  private static void holdForTheWholeGame() {
    Pool<HeldForTheGame> pool = new MakerPool<>(HeldForTheGame::new);
    WORLD.add(pool);
    for (int i = 0; i < 20_000; i++) {
      // One site serves both the scenery, which stays, and the sparks, which do not.
      HeldForTheGame object = pool.obtain();
      if (i < 500) {
        WORLD.add(object);
      } else {
        pool.free(object);
      }
    }
  }

  private static void holdForEachLevel() {
    Pool<HeldForALevel> pool = new MakerPool<>(HeldForALevel::new);
    Array<HeldForALevel> scenery = new Array<>();
    WORLD.addAll(List.of(pool, scenery));
    for (int level = 1; level <= 4; level++) {
      pool.freeAll(scenery);
      scenery.clear();
      for (int i = 0; i < 200; i++) {
        scenery.add(pool.obtain());
      }
      for (int frame = 0; frame < 2_000 * level * level; frame++) {
        pool.free(pool.obtain());
      }
    }
  }

  private static void growThenLevelOff() {
    Pool<LevellingOff> pool = new MakerPool<>(LevellingOff::new);
    Deque<LevellingOff> crowd = new ArrayDeque<>();
    WORLD.addAll(List.of(pool, crowd));
    for (int frame = 0; frame < 20_000; frame++) {
      crowd.add(pool.obtain());
      if (crowd.size() > Math.min(frame / 4, 3_000)) {
        pool.free(crowd.remove());
      }
    }
  }

  private static void growThenDrain() {
    Pool<Draining> pool = new MakerPool<>(Draining::new);
    Deque<Draining> wave = new ArrayDeque<>();
    WORLD.addAll(List.of(pool, wave));
    for (int frame = 0; frame < 20_000; frame++) {
      wave.push(pool.obtain());
      if (frame % 4 != 0) {
        pool.free(wave.pop());
      }
    }
    while (!wave.isEmpty()) {
      pool.free(wave.pop());
    }
  }

  private static void liveForRandomTimes() {
    Pool<MixedLifetimes> pool = new MakerPool<>(MixedLifetimes::new);
    List<MixedLifetimes> crowd = new ArrayList<>();
    WORLD.addAll(List.of(pool, crowd));
    Random random = new Random(1);
    for (int frame = 0; frame < 20_000; frame++) {
      crowd.add(pool.obtain());
      if (crowd.size() > 2_000) {
        pool.free(crowd.remove(random.nextInt(crowd.size())));
      }
    }
  }

  private static void dropPoolsWithTheirObjects() {
    for (int screen = 0; screen < 200; screen++) {
      Pool<DroppedWithItsPool> pool = new MakerPool<>(DroppedWithItsPool::new);
      Deque<DroppedWithItsPool> onScreen = new ArrayDeque<>();
      for (int frame = 0; frame < 100; frame++) {
        onScreen.add(pool.obtain());
        if (onScreen.size() > 10) {
          pool.free(onScreen.remove());
        }
      }
      if (screen % 50 == 0) {
        Garbage.collect();
      }
    }
  }
}
