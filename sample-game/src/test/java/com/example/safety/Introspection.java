package com.example.safety;

import com.badlogic.gdx.math.Vector2;
import com.badlogic.gdx.utils.Pool;
import com.example.kit.MakerPool;
import java.io.InputStream;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.ref.WeakReference;
import java.lang.reflect.Field;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.Arrays;
import java.util.List;

/** Prints what reflection shows of its classes, and what is asked of its class loader. */
public final class Introspection {
  @Retention(RetentionPolicy.RUNTIME)
  @interface Marked {}

  /** Looks at itself before anyone else can. */
  @Marked
  public static class Bullet implements Pool.Poolable {
    public static final List<String> SEEN_BY_INITIALISER = fieldsOf(Bullet.class);
    public int damage;

    @Override
    public void reset() {
      damage = 0;
    }
  }

  public static final class Settings {
    public int laps;
  }

  /** Reports each call that the JVM itself would not make. */
  static final class ModLoader extends URLClassLoader {
    ModLoader() {
      super(Mods.jars(), null);
    }

    @Override
    public URL getResource(String name) {
      System.out.println("called getResource " + name);
      return super.getResource(name);
    }

    @Override
    public URL findResource(String name) {
      System.out.println("called findResource " + name);
      return super.findResource(name);
    }

    @Override
    public InputStream getResourceAsStream(String name) {
      System.out.println("called getResourceAsStream " + name);
      return super.getResourceAsStream(name);
    }

    @Override
    public URL[] getURLs() {
      System.out.println("called getURLs");
      return super.getURLs();
    }
  }

  private Introspection() {}

  public static void main(String[] args) throws Exception {
    Pool<Bullet> pool = new MakerPool<>(Bullet::new);
    pool.free(pool.obtain());
    System.out.println(Bullet.SEEN_BY_INITIALISER);
    // The first annotation, and the first static field, make the JDK change its own filters.
    System.out.println(Bullet.class.getAnnotations().length);
    System.out.println(Bullet.class.getField("SEEN_BY_INITIALISER").get(null));
    for (Class<?> type : List.of(Settings.class, Vector2.class, Pool.class, ClassLoader.class)) {
      System.out.println(fieldsOf(type));
    }
    WeakReference<ClassLoader> mod = playMod();
    // With an argument, a test detaches at this point.
    if (args.length > 0) {
      System.out.println("waiting");
      System.in.read();
    }
    System.out.println(fieldsOf(Bullet.class));
    System.out.println("mod unloaded: " + isCollected(mod));
  }

  private static WeakReference<ClassLoader> playMod() throws Exception {
    try (ModLoader loader = new ModLoader()) {
      Mods.play(loader);
      System.out.println(fieldsOf(loader.loadClass(Bullet.class.getName())));
      return new WeakReference<>(loader);
    }
  }

  private static boolean isCollected(WeakReference<?> reference) throws InterruptedException {
    for (int i = 0; i < 100 && !reference.refersTo(null); i++) {
      System.gc();
      Thread.sleep(50);
    }
    return reference.refersTo(null);
  }

  private static List<String> fieldsOf(Class<?> type) {
    return Arrays.stream(type.getDeclaredFields()).map(Field::getName).toList();
  }
}
