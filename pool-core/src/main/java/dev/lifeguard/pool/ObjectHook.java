package dev.lifeguard.pool;

/** What a {@link SimplePool} does to an object when it is released, or destroyed. */
@FunctionalInterface
public interface ObjectHook<T> {
  void run(T object);
}
