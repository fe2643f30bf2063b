package com.example.kit;

import java.lang.ref.WeakReference;

/** Brings on the collection that a longer game would get by itself. */
public final class Garbage {
  private Garbage() {}

  public static void collect() {
    WeakReference<Object> witness = new WeakReference<>(new Object());
    while (!witness.refersTo(null)) {
      System.gc();
    }
  }
}
