package com.example.faults;

import com.badlogic.gdx.utils.Pool;
import com.example.kit.MakerPool;
import java.util.ArrayDeque;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * In each scenario a call to a pool fails before the pool runs. The next call is a double release
 * through a method reference, which passes no line of its own.
 */
public final class AbortedCalls {
  public static final class NullPool {}

  public static final class NullPoolUnderLock {}

  public static final class NullPoolInConstructor {}

  public static final class FailedInitialiser {}

  public static final class Overflow {}

  public static final class ThrowingStandIn {}

  public static final class Prewarmed {}

  interface Source {
    Object obtain();
  }

  static final class ShotPool implements Source {
    private final ArrayDeque<Object> idle = new ArrayDeque<>();

    @Override
    public Object obtain() {
      return idle.isEmpty() ? new Object() : idle.pop();
    }

    void free(Object shot) {
      idle.push(shot);
    }
  }

  static final class BrokenPool {
    private static final ArrayDeque<Object> IDLE = new ArrayDeque<>(Integer.parseInt("many"));

    static Object obtain() {
      return IDLE.isEmpty() ? new Object() : IDLE.pop();
    }

    static void free(Object object) {
      IDLE.push(object);
    }

    private BrokenPool() {}
  }

  /** Its initialiser runs inside the first call to it, and makes a double release. */
  static final class LazyPool {
    private static final ArrayDeque<Object> IDLE = new ArrayDeque<>();

    static {
      List.of(releasedEarly).forEach(freeEarly); // @inInitialiser
    }

    static Object obtain() {
      return IDLE.isEmpty() ? new Object() : IDLE.pop();
    }

    static void free(Object object) {
      IDLE.push(object);
    }

    private LazyPool() {}
  }

  static class Holder {
    Holder(Object held) {}
  }

  static final class Child extends Holder {
    Child(long wide, Pool<Object> pool) {
      super(wide > 0 ? pool.obtain() : null);
    }
  }

  private static Pool<Object> missing;
  private static Object releasedEarly;
  private static Consumer<Object> freeEarly;

  private AbortedCalls() {}

  public static void main(String[] args) {
    new ShotPool().free(new Object());
    Source standIn =
        () -> {
          throw new IllegalStateException();
        };
    play(NullPool::new, () -> missing.obtain());
    play(NullPoolUnderLock::new, () -> obtainUnderLock(1.5));
    play(NullPoolInConstructor::new, () -> new Child(1, missing));
    play(FailedInitialiser::new, () -> BrokenPool.free(BrokenPool.obtain()));
    play(Overflow::new, () -> recurse());
    play(ThrowingStandIn::new, () -> standIn.obtain());

    Pool<Object> pool = new MakerPool<>(Prewarmed::new);
    releasedEarly = pool.obtain();
    pool.free(releasedEarly);
    freeEarly = pool::free;
    LazyPool.free(LazyPool.obtain());
  }

  private static void play(Supplier<Object> maker, Runnable abortedCall) {
    Pool<Object> pool = new MakerPool<>(maker);
    Consumer<Object> free = pool::free;
    Object object = pool.obtain();
    pool.free(object);
    try {
      abortedCall.run();
    } catch (RuntimeException | LinkageError | StackOverflowError e) {
      System.out.println(e.getClass().getSimpleName());
    }
    free.accept(object); // @again
  }

  private static void obtainUnderLock(double wide) {
    StringBuilder steps = new StringBuilder();
    try {
      synchronized (steps) {
        try {
          missing.obtain();
        } catch (IllegalStateException wrongKind) {
          steps.append("wrong handler ");
        } finally {
          steps.append("finally ");
        }
      }
    } catch (NullPointerException e) {
      System.out.println(steps.toString() + wide + " " + Thread.holdsLock(steps));
    }
  }

  /** Near the end of the stack, the call fails before or after the site is passed. */
  @SuppressWarnings("InfiniteRecursion")
  private static void recurse() {
    try {
      recurse();
    } catch (StackOverflowError e) {
      missing.obtain();
    }
  }
}
