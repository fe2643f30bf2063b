package com.example.counts;

import com.badlogic.gdx.utils.Array;
import com.badlogic.gdx.utils.FlushablePool;
import com.badlogic.gdx.utils.Pool;
import com.badlogic.gdx.utils.Pools;
import com.example.kit.MakerPool;
import java.util.ArrayDeque;
import java.util.Deque;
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
    pool.obtain();
    pool.obtain();
  }

  private static void doNothing() {
    Deque<Supplier<Failed>> attempts = new ArrayDeque<>();
    attempts.add(Failed::new);
    attempts.add(() -> null);
    Pool<Failed> failing = new MakerPool<>(() -> attempts.remove().get());
    failing.obtain();
    failing.obtain();
    expectFailure(failing::obtain);

    new MakerPool<>(Filled::new).fill(5);

    Pool<Nulls> pool = new MakerPool<>(Nulls::new);
    pool.obtain();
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
    foreign.obtain();
    foreign.free(new Foreign());

    Pool<Cloned> cloned = new MakerPool<>(Cloned::new);
    cloned.free(cloned.obtain().copy());

    Pool<Twice> twice = new MakerPool<>(Twice::new);
    twice.obtain();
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
    pool.obtain();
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
