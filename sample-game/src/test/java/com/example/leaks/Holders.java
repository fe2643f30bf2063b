package com.example.leaks;

import com.badlogic.gdx.utils.Array;
import com.badlogic.gdx.utils.Pool;
import com.example.kit.MakerPool;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;

/** Loses nothing, but holds objects or memory in several ways, with a pooled type for each. */
public final class Holders {
  public static final class Listener {}

  public static final class Survivor {}

  public static final class Update {}

  public static final class BoundedUpdate {}

  public static final class Cached {}

  public static final class LevellingOff {}

  public static final class Level {
    final byte[] tiles = new byte[2 << 20];
  }

  public static final class Forgetful implements Pool.Poolable {
    Level level;

    @Override
    public void reset() {}
  }

  public static final class OnTheLiveLevel {
    Level level;
  }

  public static final class WithOwnBuffers {
    final Array<byte[]> pages = Array.with(new byte[2 << 20]);
    byte[] scratch;
    Level workspace;

    void prepare() {
      if (workspace == null) {
        workspace = new Level();
      }
    }
  }

  static final class Events {
    final Map<String, Array<Listener>> listeners = new HashMap<>();
  }

  private static final Events EVENTS = new Events();
  private static final Deque<Update> WAITING = new ArrayDeque<>();
  private static final List<Object> KEPT = new ArrayList<>();

  private Holders() {}

  public static void main(String[] args) {
    pinEachLevel();
    pointAtTheLiveLevel();
    keepOwnBuffers();
    subscribeAndForget();
    leaveSomeBehindInEachLevel();
    queueFasterThanSending();
    queueWithABound();
    cacheTheLatest();
    growThenLevelOff();
  }

  private static void pinEachLevel() {
    Pool<Forgetful> pool = pool(Forgetful::new);
    for (int enemies = 40; enemies > 0; enemies -= 10) {
      Level level = new Level();
      List<Forgetful> army = new ArrayList<>();
      for (int i = 0; i < enemies; i++) {
        army.add(pool.obtain());
        army.get(i).level = level;
      }
      for (int i = enemies - 1; i >= 0; i--) {
        pool.free(army.get(i));
      }
    }
  }

  private static void pointAtTheLiveLevel() {
    Pool<OnTheLiveLevel> pool = pool(OnTheLiveLevel::new);
    Level level = keep(new Level());
    for (int round = 0; round < 20; round++) {
      Array<OnTheLiveLevel> some = new Array<>();
      for (int i = 0; i < 2 + round % 4; i++) {
        some.add(pool.obtain());
        some.peek().level = level;
      }
      pool.freeAll(some);
    }
  }

  private static void keepOwnBuffers() {
    Pool<WithOwnBuffers> pool = pool(WithOwnBuffers::new);
    for (int round = 0; round < 20; round++) {
      Array<WithOwnBuffers> some = new Array<>();
      for (int i = 0; i < 2 + round % 2; i++) {
        some.add(pool.obtain());
        some.peek().prepare();
        some.peek().scratch = round < 2 ? new byte[2 << 20] : some.peek().scratch;
      }
      pool.freeAll(some);
    }
  }

  private static void subscribeAndForget() {
    Pool<Listener> pool = pool(Listener::new);
    EVENTS.listeners.put("hit", new Array<>());
    for (int i = 0; i < 1_000; i++) {
      Listener listener = pool.obtain(); // @listener
      if (i % 10 == 0) {
        EVENTS.listeners.get("hit").add(listener);
      } else {
        pool.free(listener);
      }
    }
  }

  private static void leaveSomeBehindInEachLevel() {
    Pool<Survivor> pool = pool(Survivor::new);
    Array<Survivor> bus = keep(new Array<>());
    for (int level = 0; level < 12; level++) {
      for (int i = 0; i < 50; i++) {
        bus.add(pool.obtain());
      }
      for (int i = 0; i < 45; i++) {
        pool.free(bus.pop());
      }
    }
  }

  private static void queueFasterThanSending() {
    Pool<Update> pool = pool(Update::new);
    for (int tick = 0; tick < 100; tick++) {
      for (int i = 0; i < 10; i++) {
        WAITING.add(pool.obtain()); // @backlog
      }
      pool.free(WAITING.remove());
    }
  }

  private static void queueWithABound() {
    Pool<BoundedUpdate> pool = pool(BoundedUpdate::new);
    Deque<BoundedUpdate> waiting = keep(new ArrayDeque<>());
    for (int tick = 0; tick < 1_000; tick++) {
      while (waiting.size() < 64) {
        waiting.add(pool.obtain());
      }
      pool.free(waiting.remove());
    }
  }

  private static void cacheTheLatest() {
    Pool<Cached> pool = pool(Cached::new);
    Map<Integer, Cached> cache = keep(new LinkedHashMap<>(16, 0.75f, true));
    Random random = new Random(1);
    for (int i = 0; i < 5_000; i++) {
      int key = (int) Math.pow(2_000, random.nextDouble());
      if (cache.get(key) == null) {
        cache.put(key, pool.obtain());
      }
      if (cache.size() > 100) {
        pool.free(cache.remove(cache.keySet().iterator().next()));
      }
    }
  }

  private static void growThenLevelOff() {
    Pool<LevellingOff> pool = pool(LevellingOff::new);
    for (int i = 0; i < 2_000; i++) {
      LevellingOff object = pool.obtain();
      if (i < 600 && i % 10 == 0) {
        keep(object);
      } else {
        pool.free(object);
      }
    }
  }

  private static <T> Pool<T> pool(Supplier<T> maker) {
    return keep(new MakerPool<>(maker));
  }

  private static <T> T keep(T object) {
    KEPT.add(object);
    return object;
  }
}
