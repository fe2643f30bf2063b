package com.example.safety;

import com.badlogic.gdx.utils.Pool;
import java.net.URL;
import java.net.URLClassLoader;

/** Runs {@link Skirmish} and its own libGDX in a class loader such as mods and plug-ins get. */
public final class Mods {
  /** Like an OSGi bundle's, it asks no other loader for anything but {@code java.*}. */
  static final class Bundle extends URLClassLoader {
    Bundle() {
      super(jars(), null);
    }

    @Override
    protected synchronized Class<?> loadClass(String name, boolean resolve)
        throws ClassNotFoundException {
      Class<?> loaded = findLoadedClass(name);
      if (loaded != null) {
        return loaded;
      }
      return name.startsWith("java.") ? super.loadClass(name, resolve) : findClass(name);
    }

    @Override
    public boolean equals(Object other) {
      throw new AssertionError("the loader's equals was called");
    }

    /** The JDK's own class loading asks for it. */
    @Override
    public int hashCode() {
      return 1;
    }
  }

  /** It prefers its own copy of a class to that of its parent, which has them all too. */
  static final class ChildFirst extends URLClassLoader {
    ChildFirst() {
      super(jars());
    }

    @Override
    protected synchronized Class<?> loadClass(String name, boolean resolve)
        throws ClassNotFoundException {
      boolean own = findLoadedClass(name) == null && name.startsWith("com.");
      return own ? findClass(name) : super.loadClass(name, resolve);
    }
  }

  private Mods() {}

  public static void main(String[] args) throws Exception {
    play(new URLClassLoader(jars(), null));
    play(new Bundle());
    play(new ChildFirst());
  }

  static void play(ClassLoader loader) throws ReflectiveOperationException {
    loader
        .loadClass("com.example.safety.Skirmish")
        .getMethod("main", String[].class)
        .invoke(null, (Object) new String[0]);
  }

  static URL[] jars() {
    return new URL[] {location(Mods.class), location(Pool.class)};
  }

  private static URL location(Class<?> type) {
    return type.getProtectionDomain().getCodeSource().getLocation();
  }
}
