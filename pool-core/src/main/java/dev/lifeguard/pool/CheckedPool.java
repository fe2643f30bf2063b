package dev.lifeguard.pool;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A pool of one class that extends {@link Pooled.Unkeyed}. It refuses every double or foreign
 * release, like the {@link Generator} that it is a short form of.
 *
 * <pre>{@code
 * CheckedPool<Bullet> bullets = new CheckedPool<>(Bullet::new);
 * Bullet bullet = bullets.acquire();
 * bullets.release(bullet);
 * }</pre>
 *
 * @param <T> the pooled class
 */
public final class CheckedPool<T extends Pooled.Unkeyed> {
  private final Generator<Object, @Nullable Void, T> generator;
  private final Distributor<Object, T> distributor;

  public CheckedPool(ObjectFactory<T> factory) {
    this(factory, PoolSettings.defaults());
  }

  public CheckedPool(ObjectFactory<T> factory, PoolSettings settings) {
    Objects.requireNonNull(factory, "factory");
    distributor = new Distributor<>(settings);
    generator = new Generator<>(distributor, type -> factory.create(), (object, nothing) -> {});
  }

  /** Hands out the idle object that was released last, or else a new one. */
  public T acquire() {
    T object = distributor.acquire(Pooled.NO_KEY);
    return object != null ? object : generator.acquireNew(Pooled.NO_KEY);
  }

  /** The same as {@link Distributor#release}. */
  public void release(T object) {
    distributor.release(object);
  }

  /** The same as {@link Distributor#releaseEach(Iterable)}. */
  public void releaseEach(Iterable<? extends T> objects) {
    distributor.releaseEach(objects);
  }

  /** The same as {@link Distributor#releaseAll()}. */
  public int releaseAll() {
    return distributor.releaseAll();
  }

  /**
   * Creates objects until this many are idle.
   *
   * @throws IllegalArgumentException if that is more than {@link PoolSettings#maxIdle}
   */
  public void prewarm(int count) {
    generator.prewarm(count, Pooled.NO_KEY);
  }

  /** The same as {@link Distributor#sweep()}. */
  public int sweep() {
    return distributor.sweep();
  }

  /** The same as {@link Distributor#sweep(int)}. */
  public int sweep(int atMost) {
    return distributor.sweep(atMost);
  }

  /** The same as {@link Distributor#clear}. */
  public int clear() {
    return distributor.clear();
  }

  public int inUse() {
    return distributor.inUse();
  }

  public int idle() {
    return distributor.idle();
  }

  /** The most objects that have been in use at once. */
  public int peak() {
    return distributor.peak();
  }

  /** How many objects it has ever made. */
  public long created() {
    return distributor.created();
  }

  /** How many objects it has ever swept, cleared or discarded. */
  public long destroyed() {
    return distributor.destroyed();
  }
}
