package com.example.handmade;

/** Loads when its pool is already in use, and goes round the release. */
final class Intruder {
  private Intruder() {}

  static void push(Open pool, Open.Pushed object) {
    pool.free.push(object);
  }
}
