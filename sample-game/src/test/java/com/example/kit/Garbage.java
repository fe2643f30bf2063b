package com.example.kit;

import java.lang.ref.WeakReference;

/** Brings on the collection that a longer game would get by itself. */
public final class Garbage {
  @SuppressWarnings("UnusedVariable") // Keeps the compiler from leaving out the allocation.
  private static volatile byte[] litter = {};

  private Garbage() {}

  public static void collectYoung() {
    WeakReference<Object> witness = new WeakReference<>(new Object());
    while (!witness.refersTo(null)) {
      litter = new byte[10_000];
    }
  }

  public static void collect() {
    WeakReference<Object> witness = new WeakReference<>(new Object());
    while (!witness.refersTo(null)) {
      System.gc();
    }
  }
}
