package dev.lifeguard.pool;

import java.util.Arrays;
import java.util.Collections;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The pool as a game uses it: it reuses an idle object, or else creates one.
 *
 * <pre>{@code
 * Generator<Species, Spawn, Fish> pool = new Generator<>(Fish::new, Fish::spawn);
 * pool.prewarm(20, Species.values());
 * Fish shark = pool.acquire(Species.SHARK, spawn);
 * shark.release();
 * }</pre>
 *
 * <p>Like its {@link Distributor}, it is for one thread at a time.
 *
 * @param <K> the type key
 * @param <C> the configuration, which is not kept, so one mutable instance can serve every acquire
 * @param <T> the pooled class
 */
public final class Generator<K, C extends @Nullable Object, T extends Pooled<K>> {

  /** Makes a new object of the given type. */
  @FunctionalInterface
  public interface Factory<K, T> {
    T create(K type);
  }

  /** Readies an object, new or reused, for its next user. */
  @FunctionalInterface
  public interface Configurer<T, C extends @Nullable Object> {
    void configure(T object, C configuration);
  }

  private final Factory<K, T> factory;
  private final Configurer<T, C> configurer;
  private final Distributor<K, T> distributor;

  public Generator(Factory<K, T> factory, Configurer<T, C> configurer) {
    this(factory, configurer, PoolSettings.defaults());
  }

  public Generator(Factory<K, T> factory, Configurer<T, C> configurer, PoolSettings settings) {
    this(new Distributor<>(settings), factory, configurer);
  }

  Generator(Distributor<K, T> distributor, Factory<K, T> factory, Configurer<T, C> configurer) {
    this.factory = Objects.requireNonNull(factory, "factory");
    this.configurer = Objects.requireNonNull(configurer, "configurer");
    this.distributor = distributor;
  }

  /** Hands out a configured object. If the configurer throws, the object is released again. */
  public T acquire(K type, C configuration) {
    T object = distributor.acquire(type);
    if (object == null) {
      object = acquireNew(type);
    }
    try {
      configurer.configure(object, configuration);
    } catch (Throwable failure) {
      releaseAfter(failure, object);
      throw failure;
    }
    return object;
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

  /** The same as {@link #prewarm(int, Iterable)}. */
  @SafeVarargs
  public final void prewarm(int each, K type, K... moreTypes) {
    prewarm(each, Collections.singleton(type));
    for (K another : moreTypes) {
      prewarm(each, Collections.singleton(another));
    }
  }

  /** The same as {@link #prewarm(int, Iterable)}. */
  public void prewarm(int each, K[] types) {
    prewarm(each, Arrays.asList(types));
  }

  /**
   * Creates objects until this many of each type are idle.
   *
   * @throws IllegalArgumentException if there is no type, or the count is more than {@link
   *     PoolSettings#maxIdle}
   */
  public void prewarm(int each, Iterable<? extends K> types) {
    distributor.settings.requireRoomFor(each);
    boolean anyType = false;
    for (K type : types) {
      anyType = true;
      for (int missing = each - distributor.idle(type); missing > 0; missing--) {
        distributor.addIdle(create(type));
      }
    }
    if (!anyType) {
      throw new IllegalArgumentException("prewarm needs at least one type");
    }
  }

  /** For sweeping, clearing and counting. */
  public Distributor<K, T> distributor() {
    return distributor;
  }

  T acquireNew(K type) {
    return distributor.addInUse(create(type));
  }

  private T create(K type) {
    T object = factory.create(Objects.requireNonNull(type, "type"));
    if (object == null || !type.equals(object.type())) {
      throw new IllegalStateException(
          "Asked for " + type + ", the factory made " + (object == null ? null : object.label()));
    }
    return object;
  }

  private void releaseAfter(Throwable failure, T object) {
    try {
      if (object.isInUse()) {
        distributor.release(object);
      }
    } catch (Throwable another) {
      Distributor.suppress(failure, another);
    }
  }
}
