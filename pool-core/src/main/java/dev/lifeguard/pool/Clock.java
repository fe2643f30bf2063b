package dev.lifeguard.pool;

/** The time by which idleness is measured. */
@FunctionalInterface
public interface Clock {
  /** Milliseconds since any fixed moment. */
  long millis();
}
