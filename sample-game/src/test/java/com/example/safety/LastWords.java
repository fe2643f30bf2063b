package com.example.safety;

import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** Plays all its game in a shutdown hook, after a pause of so many milliseconds. */
public final class LastWords {
  private LastWords() {}

  public static void main(String[] args) {
    long due = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(Long.parseLong(args[0]));
    Runnable hook =
        () -> {
          while (System.nanoTime() - due < 0) {
            LockSupport.parkNanos(due - System.nanoTime());
          }
          Skirmish.main(args);
        };
    Runtime.getRuntime().addShutdownHook(new Thread(hook));
  }
}
