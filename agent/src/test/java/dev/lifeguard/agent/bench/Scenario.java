package dev.lifeguard.agent.bench;

/** A way of using pools, and the time that we may add to it as a multiple of Netty's sampling. */
public enum Scenario {
  POOLABLE("`Poolable`, 1,024 in use", 1),
  SMALL("64 in use", 1),
  MEDIUM("4,096 in use", 1),
  LARGE("131,072 in use", 2.5),
  NO_MARKER("no marker", 1.5),
  ATTACHED("after a live attach", 1.5),
  FACADE("through `Pools`", 1.25),
  FIFTY_POOLS("fifty pools and classes from one line", 1.25),
  TWO_THREADS("two threads, Netty's `Recycler`", 1.5),
  SHORT_LIVED("a new pool for every 64 pairs", 4),
  LARGE_NO_MARKER("no marker, 131,072 in use", 0),
  NAMED_BY_POOL("no marker, but its pool names it and loads first", 0),
  FIFO("first in, first out", 0),
  LIFO("last in, first out", 0),
  CAPPED("a pool with a cap", 0),
  METHOD_REFERENCE("`pool::free` and `pool::obtain`", 0),
  BULK("`freeAll`", 0);

  final String title;

  /** 0 where there is no target. */
  final double must;

  Scenario(String title, double must) {
    this.title = title;
    this.must = must;
  }

  int inUse() {
    return switch (this) {
      case LARGE, LARGE_NO_MARKER -> 131_072;
      case MEDIUM -> 4096;
      case SMALL -> 64;
      case SHORT_LIVED -> 8;
      default -> 1024;
    };
  }

  boolean marked() {
    return this != NO_MARKER && this != LARGE_NO_MARKER;
  }

  int threads() {
    return this == TWO_THREADS ? 2 : 1;
  }
}
