package dev.lifeguard.agent.jdk;

/** Tells how much room the game's heap has. */
public final class Heap {
  private Heap() {}

  /** The bytes that can be allocated without a collection. Garbage counts as used. */
  public static long freeBytes() {
    Runtime runtime = Runtime.getRuntime();
    return runtime.maxMemory() - runtime.totalMemory() + runtime.freeMemory();
  }
}
