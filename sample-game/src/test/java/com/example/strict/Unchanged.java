package com.example.strict;

import com.badlogic.gdx.math.Vector2;
import com.badlogic.gdx.utils.Json;
import com.badlogic.gdx.utils.Pool;
import com.example.kit.Garbage;
import com.example.kit.MakerPool;
import com.google.gson.Gson;
import java.io.ByteArrayOutputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.lang.ref.WeakReference;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Prints whatever probes and their fields could change. */
public final class Unchanged {
  private Unchanged() {}

  @SuppressWarnings("serial") // Its default serial version UID must stay the same.
  public static final class Saved implements Serializable {
    final Vector2 position = new Vector2();
    int health;

    long score;
    transient Saved target;

    void hit(long damage, Vector2 from, int times) {
      score += damage * times + (long) from.x;
    }
  }

  /** Its constructor writes a field before it calls its superclass's. */
  final class Inner {
    Object outer() {
      return Unchanged.this;
    }
  }

  public static void main(String[] args) throws Exception {
    Pool<Saved> pool = new MakerPool<>(Saved::new);
    Saved saved = pool.obtain();
    saved.position.set(1, 2);
    List<Runnable> failures =
        List.of(
            () -> saved.health = saved.target.health,
            () -> saved.target.health = 1,
            () -> saved.target.score = 1,
            () -> saved.target.hit(1, saved.position, 2),
            () -> saved.position.add(saved.target.position),
            () -> saved.position.add(null));
    for (Runnable failure : failures) {
      try {
        failure.run();
      } catch (NullPointerException e) {
        System.out.println(e.getMessage() + " at " + e.getStackTrace()[0]);
      }
    }
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      out.writeObject(saved);
    }
    System.out.println(Arrays.toString(bytes.toByteArray()));
    System.out.println(new Json().toJson(saved) + new Gson().toJson(saved));
    System.out.println(new Unchanged().new Inner().outer().getClass());
    List<WeakReference<Object>> dropped = new ArrayList<>(dropped());
    dropped.add(firstValueOfAString());
    dropped.add(loaderOfAPooledClass());
    // A probe on the receiver moves these arguments to variables of this method, which runs on.
    saved.hit(1, tracked(new Vector2(), dropped), 2);
    tracked(new Vector2(), dropped).set(1, 2);
    Garbage.collect();
    System.out.println(dropped.stream().map(each -> each.refersTo(null)).toList());
  }

  private static <T> T tracked(T object, List<WeakReference<Object>> references) {
    references.add(new WeakReference<>(object));
    return object;
  }

  private static WeakReference<Object> firstValueOfAString() {
    Named named = new MakerPool<>(Named::new).obtain();
    WeakReference<Object> reference = new WeakReference<>(named.name);
    named.name = "renamed";
    return reference;
  }

  static final class Named {
    String name = "x".repeat(100);
  }

  /** Runs in a class loader of its own, and makes both kinds of finding. */
  public static final class Plugin implements Runnable {
    TimeUnit unit;
    final Vector2 position = new Vector2();

    @Override
    public void run() {
      Pool<Plugin> pool = new MakerPool<>(Plugin::new);
      Plugin used = pool.obtain();
      used.unit = TimeUnit.DAYS;
      pool.free(used);
      used.position.set(1, 2);
      Sink.keep(pool.obtain().unit);
    }
  }

  private static WeakReference<Object> loaderOfAPooledClass() throws Exception {
    URL[] classPath = {
      Unchanged.class.getProtectionDomain().getCodeSource().getLocation(),
      Pool.class.getProtectionDomain().getCodeSource().getLocation()
    };
    try (URLClassLoader loader =
        new URLClassLoader(classPath, ClassLoader.getPlatformClassLoader())) {
      ((Runnable) loader.loadClass(Plugin.class.getName()).getConstructor().newInstance()).run();
      return new WeakReference<>(loader);
    }
  }

  private static List<WeakReference<Object>> dropped() {
    Saved first = new Saved();
    Pool<Saved> pool =
        new MakerPool<>(
            () -> {
              Saved made = new Saved();
              made.target = first;
              return made;
            });
    Saved saved = pool.obtain();
    saved.target = new Saved();
    pool.free(saved);
    return List.of(
        new WeakReference<>(pool.obtain()),
        new WeakReference<>(saved.position),
        new WeakReference<>(first),
        new WeakReference<>(pool));
  }
}
