package dev.lifeguard.pool;

/** Makes a new object for a pool of one class. */
@FunctionalInterface
public interface ObjectFactory<T> {
  T create();
}
