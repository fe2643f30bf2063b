package com.example.counts;

import com.badlogic.gdx.utils.Array;
import com.badlogic.gdx.utils.FlushablePool;
import com.badlogic.gdx.utils.Pool;
import com.badlogic.gdx.utils.Pools;
import com.example.kit.MakerPool;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Supplier;

/** One pooled type for each way in which a call changes the counts. */
public final class Tally {
  public static final class Acquired {}

  public static final class Failed {}

  public static final class Filled {}

  public static final class Nulls {}

  public static final class Kept {}

  public static final class Discarded {}

  public static final class Foreign {}

  public static final class Twice {}

  public static final class Layered {}

  public static final class Cloned implements Pool.Poolable, Cloneable {
    @Override
    public void reset() {}

    Cloned copy() throws CloneNotSupportedException {
      return (Cloned) clone();
    }
  }

  /** An object that is dropped in use is a leak, should the collector happen to run. */
  private static final List<Object> HELD = new ArrayList<>();

  private Tally() {}

  public static void main(String[] args) throws Exception {
    acquire();
    doNothing();
    releaseWhatIsInUse();
    releaseWhatIsNot();
    goThroughEveryLayer();
  }

  private static void acquire() {
    Pool<Acquired> pool = new MakerPool<>(Acquired::new);
    HELD.add(pool.obtain());
    HELD.add(pool.obtain());
  }

  private static void doNothing() {
    Deque<Supplier<Failed>> attempts = new ArrayDeque<>();
    attempts.add(Failed::new);
    attempts.add(() -> null);
    Pool<Failed> failing = new MakerPool<>(() -> attempts.remove().get());
    HELD.add(failing.obtain());
    HELD.add(failing.obtain());
    expectFailure(failing::obtain);

    new MakerPool<>(Filled::new).fill(5);

    Pool<Nulls> pool = new MakerPool<>(Nulls::new);
    HELD.add(pool.obtain());
    expectFailure(() -> pool.free(null));
    pool.freeAll(Array.with(null, null));
  }

  private static void releaseWhatIsInUse() {
    Pool<Kept> roomy = new MakerPool<>(Kept::new);
    roomy.free(roomy.obtain());
    roomy.free(roomy.obtain());

    Pool<Discarded> tight = new MakerPool<>(Discarded::new, 1);
    tight.freeAll(Array.with(tight.obtain(), tight.obtain(), tight.obtain()));
  }

  private static void releaseWhatIsNot() throws CloneNotSupportedException {
    Pool<Foreign> foreign = new MakerPool<>(Foreign::new);
    HELD.add(foreign.obtain());
    foreign.free(new Foreign());

    Pool<Cloned> cloned = new MakerPool<>(Cloned::new);
    Cloned original = cloned.obtain();
    HELD.add(original);
    cloned.free(original.copy());

    Pool<Twice> twice = new MakerPool<>(Twice::new);
    HELD.add(twice.obtain());
    Twice object = twice.obtain();
    twice.free(object);
    twice.free(object);
  }

  private static void goThroughEveryLayer() {
    FlushablePool<Layered> pool =
        new FlushablePool<>() {
          @Override
          protected Layered newObject() {
            return new Layered();
          }

          @Override
          public Layered obtain() {
            return super.obtain();
          }

          @Override
          public void free(Layered object) {
            super.free(object);
          }
        };
    Pools.set(Layered.class, pool);
    Pools.free(Pools.obtain(Layered.class));
    Pools.freeAll(Array.with(Pools.obtain(Layered.class), pool.obtain()));
    pool.freeAll(Array.with(pool.obtain()));
    HELD.add(pool.obtain());
    pool.flush();
  }

  private static void expectFailure(Runnable call) {
    try {
      call.run();
    } catch (RuntimeException expected) {
      return;
    }
    throw new AssertionError("The pool's exception did not reach the game");
  }
}
