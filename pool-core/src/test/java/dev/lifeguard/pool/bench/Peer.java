package dev.lifeguard.pool.bench;

/** A pool under test. Each acquire writes a position, and each release clears it. */
interface Peer<T> {
  T acquire(Kind kind);

  void release(T object);
}
