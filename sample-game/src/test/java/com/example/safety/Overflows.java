package com.example.safety;

import com.badlogic.gdx.utils.Array;
import com.badlogic.gdx.utils.Pool;
import com.example.kit.Garbage;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Catches stack overflows that strike at every point of a pool call, and then releases twice. */
@SuppressWarnings("InfiniteRecursion")
public final class Overflows {
  /** Acquired and released at once, at each level. */
  public static final class Paired {}

  /** Held on the way down, and released on the way up. */
  public static final class Nested {}

  /** Its pool is made, and first used, with the stack full. */
  public static final class Late {}

  public static final class Batched {}

  public static final class Faulty {}

  /** Counts for itself what the agent must count. */
  static final class CountingPool<T> extends Pool<T> {
    private final int kind;
    int acquires;

    /** All that were idle at the end. */
    final Set<Object> cycled = new HashSet<>();

    CountingPool(int kind) {
      super(50_000); // Growing would load a class.
      this.kind = kind;
    }

    /** An object whose release overflowed is in use, unless it reached the pool all the same. */
    long inUse() {
      Class<?> type = List.of(Paired.class, Nested.class, Late.class, Batched.class).get(kind);
      return Stream.of(UNRELEASED)
          .limit(unreleased)
          .distinct()
          .filter(object -> object.getClass() == type && !cycled.contains(object))
          .count();
    }

    @Override
    @SuppressWarnings("unchecked")
    protected T newObject() {
      return (T)
          switch (kind) {
            case 0 -> new Paired();
            case 1 -> new Nested();
            case 2 -> new Late();
            case 3 -> new Batched();
            default -> new Faulty();
          };
    }
  }

  private static final CountingPool<Paired> PAIRED = new CountingPool<>(0);
  private static final CountingPool<Nested> NESTED = new CountingPool<>(1);
  private static final CountingPool<Batched> BATCHED = new CountingPool<>(3);
  private static final Array<Batched> BATCH = new Array<>();
  private static CountingPool<Late> late;

  /** Objects whose release overflowed, which the game keeps. */
  private static final Object[] UNRELEASED = new Object[100_000];

  private static int unreleased;

  private Overflows() {}

  public static void main(String[] args) throws Exception {
    // Loading a class with a full stack makes the JVM complain under any agent.
    for (Class<?> type :
        List.of(Paired.class, Nested.class, Late.class, Batched.class, Pool.Poolable.class)) {
      Class.forName(type.getName());
    }
    Thread script = new Thread(null, Overflows::overflowOften, "script", 1 << 19);
    script.start();
    script.join();
    Garbage.collect();
    Pool<Faulty> pool = new CountingPool<>(4);
    Faulty object = pool.obtain();
    pool.free(object);
    pool.free(object); // @again
    for (CountingPool<?> used : List.of(PAIRED, NESTED, late, BATCHED)) {
      System.out.println(used.acquires + " " + used.inUse());
    }
  }

  private static void overflowOften() {
    useFirstAtTheBottom();
    for (int round = 0; round < 30; round++) {
      try {
        pad(round);
      } catch (StackOverflowError expected) {
        PAIRED.free(acquire(PAIRED));
      }
    }
    // Takes everything out and back, so that a wrong state would show as a finding.
    for (CountingPool<?> pool : List.of(PAIRED, NESTED, late, BATCHED)) {
      cycle(pool);
    }
  }

  private static <T> void cycle(CountingPool<T> pool) {
    Array<T> all = new Array<>();
    while (pool.getFree() > 0) {
      all.add(acquire(pool));
      pool.cycled.add(all.peek());
    }
    pool.freeAll(all);
  }

  private static <T> T acquire(CountingPool<T> pool) {
    T object = pool.obtain();
    pool.acquires++;
    return object;
  }

  /** Tries again at each level on the way up, and so with each amount of stack. */
  private static void useFirstAtTheBottom() {
    try {
      useFirstAtTheBottom();
    } catch (StackOverflowError bottom) {
      late = late == null ? new CountingPool<>(2) : late;
      Late object = acquire(late);
      try {
        late.free(object);
      } catch (StackOverflowError again) {
        UNRELEASED[unreleased++] = object;
        throw again;
      }
    }
  }

  /** Shifts the point at which the stack ends. */
  private static void pad(int frames) {
    if (frames > 0) {
      pad(frames - 1);
    } else {
      dive();
    }
  }

  private static void dive() {
    Nested held = acquire(NESTED);
    Object pending = null;
    try {
      Paired paired = acquire(PAIRED);
      pending = paired;
      PAIRED.free(paired);
      pending = null;
      if (NESTED.acquires % 64 == 0) {
        releaseABatch();
      }
      dive();
    } finally {
      if (pending != null) {
        UNRELEASED[unreleased++] = pending;
      }
      try {
        NESTED.free(held);
      } catch (StackOverflowError again) {
        UNRELEASED[unreleased++] = held;
      }
    }
  }

  private static void releaseABatch() {
    BATCH.clear();
    BATCH.add(acquire(BATCHED));
    UNRELEASED[unreleased++] = BATCH.first();
    BATCHED.freeAll(BATCH);
    unreleased--;
  }
}
