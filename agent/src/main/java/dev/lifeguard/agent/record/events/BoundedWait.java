package dev.lifeguard.agent.record.events;

import java.util.function.BooleanSupplier;

/**
 * Blocks a thread of the game's for a bounded time, without changing its state. Parking would use
 * up a permit that the game gave it, and an interrupt is meant for the game.
 */
public final class BoundedWait {
  private BoundedWait() {}

  /** Returns whether {@code done} came true in time. */
  public static boolean until(BooleanSupplier done, long limitNanos) {
    long start = System.nanoTime();
    boolean interrupted = false;
    while (!done.getAsBoolean() && System.nanoTime() - start < limitNanos) {
      try {
        Thread.sleep(1);
      } catch (InterruptedException forTheGame) {
        interrupted = true;
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
    return done.getAsBoolean();
  }
}
