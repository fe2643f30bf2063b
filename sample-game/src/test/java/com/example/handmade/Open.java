package com.example.handmade;

import java.util.ArrayDeque;
import java.util.Deque;

/** A pool whose idle objects other classes can reach. */
public final class Open {
  public static final class Pushed {}

  final Deque<Pushed> free = new ArrayDeque<>();

  Pushed take() {
    return free.isEmpty() ? new Pushed() : free.pop();
  }

  void give(Pushed object) {
    free.push(object);
  }
}
