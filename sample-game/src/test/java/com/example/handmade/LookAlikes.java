package com.example.handmade;

import com.example.handmade.Certain.FreeList;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** One real pool, whose objects also pass through many things that only resemble one. */
public final class LookAlikes {
  public static final int FRAMES = 1000;

  public static final class Real {}

  private static final class Thing {}

  private LookAlikes() {}

  public static void main(String[] args) throws Exception {
    FreeList<Real> pool = new FreeList<>(Real::new, 10);
    Cache cache = new Cache();
    WithDefault events = new WithDefault();
    WithDefault passing = new WithDefault();
    WithDefault undo = new WithDefault();
    WithDefault redo = new WithDefault();
    Registry registry = new Registry();
    Ids ids = new Ids();
    Ring ring = new Ring();
    ExecutorService threads = Executors.newFixedThreadPool(2);
    for (int frame = 0; frame < FRAMES; frame++) {
      Real real = pool.newObject();
      passing.add(real);
      pool.free((Real) passing.next());
      cache.put(frame % 7, cache.get(frame % 5));
      events.add(new Thing());
      events.next();
      events.next();
      undo.add(new Thing());
      if (frame % 3 == 0) {
        redo.add(undo.next());
        undo.add(redo.next());
      }
      registry.add(registry.remove(0));
      ids.give(ids.take());
      ring.next();
      threads.submit(() -> {}).get();
    }
    threads.shutdown();
  }

  private static final class Cache {
    private final Map<Integer, Thing> things = new HashMap<>();

    Thing get(int key) {
      return things.computeIfAbsent(key, unused -> new Thing());
    }

    void put(int key, Thing thing) {
      things.put(key, thing);
    }
  }

  /** Its bytecode is a pool's. Only its use tells. */
  private static final class WithDefault {
    private final Deque<Object> waiting = new ArrayDeque<>();

    Object next() {
      return waiting.isEmpty() ? new Thing() : waiting.pop();
    }

    void add(Object thing) {
      waiting.push(thing);
    }
  }

  private static final class Registry {
    private final List<Thing> things = new ArrayList<>();

    Thing remove(int index) {
      return index < things.size() ? things.remove(index) : new Thing();
    }

    void add(Thing thing) {
      things.add(thing);
    }
  }

  private static final class Ids {
    private final Deque<Integer> free = new ArrayDeque<>();
    private int next;

    Integer take() {
      return free.isEmpty() ? Integer.valueOf(next++) : free.pop();
    }

    void give(Integer id) {
      free.push(id);
    }
  }

  private static final class Ring {
    private final List<Thing> things = new ArrayList<>();

    Thing next() {
      Thing thing = things.size() < 8 ? new Thing() : things.remove(0);
      things.add(thing);
      return thing;
    }
  }
}
