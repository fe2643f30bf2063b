package com.example.safety;

import com.badlogic.gdx.utils.Pool;
import com.example.kit.Garbage;
import com.example.kit.MakerPool;
import java.lang.ref.WeakReference;
import java.net.URLClassLoader;
import java.util.Map;
import java.util.TreeMap;

/** Drops things that the agent has seen, faults and all, and says which of them were collected. */
public final class Litter {
  private static final Map<String, WeakReference<Object>> DROPPED = new TreeMap<>();
  private static final Pool<Skirmish.Shot> LASTING = new MakerPool<>(Skirmish.Shot::new);

  private Litter() {}

  public static void main(String[] args) throws Exception {
    dropThings();
    // A survey may be looking at one of them just now, and a thread takes a moment to go.
    for (int i = 0; i < 50 && !DROPPED.values().stream().allMatch(it -> it.refersTo(null)); i++) {
      Thread.sleep(20);
      Garbage.collect();
    }
    DROPPED.forEach((name, it) -> System.out.println(name + (it.refersTo(null) ? "" : " is kept")));
  }

  private static void dropThings() throws Exception {
    drop("an object in use", LASTING.obtain());

    Pool<StringBuilder> pool = drop("a pool", new MakerPool<>(StringBuilder::new));
    StringBuilder twice = drop("an object that was released twice", pool.obtain());
    pool.free(twice);
    pool.free(twice);

    Thread thread = drop("a thread", new Thread(() -> LASTING.free(LASTING.obtain())));
    thread.start();
    thread.join();

    try (URLClassLoader loader = drop("a class loader", new URLClassLoader(Mods.jars(), null))) {
      Mods.play(loader);
    }
  }

  private static <T> T drop(String name, T thing) {
    DROPPED.put(name, new WeakReference<>(thing));
    return thing;
  }
}
