package com.example.libraries;

import com.badlogic.gdx.utils.Pool;
import com.badlogic.gdx.utils.ReflectionPool;
import com.example.kit.Garbage;
import java.util.ArrayDeque;
import java.util.List;

/** The game's own pools, each built on one of libGDX's. */
public final class Layers {
  public static final String POOLS_FILE =
      """
      pools:
        - {class: com.example.libraries.Layers$Cache, acquire: take, release: give}
      """;

  public static final class Lost {}

  public static final class LostFromCache {}

  public static final class Doubled {}

  public static final class Healthy {}

  /** With no room of its own, it is only a wrapper. */
  static final class Cache<T> {
    private final ArrayDeque<T> near = new ArrayDeque<>();
    private final Pool<T> far;
    private final int room;

    Cache(Class<T> type, int room) {
      far = new ReflectionPool<>(type);
      this.room = room;
    }

    T take() {
      return near.isEmpty() ? far.obtain() : near.pop();
    }

    void give(T object) {
      if (near.size() < room) {
        near.push(object);
      } else {
        far.free(object);
      }
    }
  }

  private static final Cache<Lost> WRAPPER = new Cache<>(Lost.class, 0);
  private static final Cache<LostFromCache> CACHE = new Cache<>(LostFromCache.class, 1);
  private static final Cache<Doubled> DOUBLED = new Cache<>(Doubled.class, 0);
  private static final Cache<Healthy> HEALTHY = new Cache<>(Healthy.class, 1);

  private Layers() {}

  public static void main(String[] args) {
    Doubled twice = DOUBLED.take(); // @acquire
    DOUBLED.give(twice); // @first
    DOUBLED.give(twice); // @again
    System.out.println(List.of(DOUBLED.take(), DOUBLED.take()).size()); // @shared
    for (int frame = 0; frame < 500; frame++) {
      lose(frame % 5 == 0);
      playWell();
    }
    Garbage.collect();
  }

  private static void lose(boolean forgets) {
    Lost wrapped = WRAPPER.take(); // @wrapped
    LostFromCache cached = CACHE.take(); // @cached
    if (!forgets) {
      WRAPPER.give(wrapped); // @given
      CACHE.give(cached);
    }
  }

  private static void playWell() {
    Healthy kept = HEALTHY.take();
    Healthy passedOn = HEALTHY.take();
    Healthy returnedDirectly = HEALTHY.take();
    HEALTHY.give(kept);
    HEALTHY.give(passedOn);
    HEALTHY.far.free(returnedDirectly);
  }
}
