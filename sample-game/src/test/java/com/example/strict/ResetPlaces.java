package com.example.strict;

import com.badlogic.gdx.utils.Pool;
import java.util.function.Consumer;
import org.apache.commons.pool2.BasePooledObjectFactory;
import org.apache.commons.pool2.PooledObject;
import org.apache.commons.pool2.impl.DefaultPooledObject;
import org.apache.commons.pool2.impl.GenericObjectPool;

/** Each type's reset forgets {@code hits}, and is in another place. */
public final class ResetPlaces {
  static class Target {
    int age;
    int hits;
  }

  static class Resettable extends Target implements Pool.Poolable {
    @Override
    public void reset() {
      age = 0; // @Inherits
    }
  }

  static final class Inherits extends Resettable {}

  static final class ByPool extends Target {}

  static final class ByFactory extends Target {}

  private ResetPlaces() {}

  public static void main(String[] args) throws Exception {
    play(
        target -> target.hits++,
        new Pool<Inherits>() {
          @Override
          protected Inherits newObject() {
            return new Inherits();
          }
        });
    play(
        target -> target.hits += 2,
        new Pool<ByPool>() {
          @Override
          protected ByPool newObject() {
            return new ByPool();
          }

          @Override
          protected void reset(ByPool target) {
            target.age = 0; // @ByPool
          }
        });
    playWithCommonsPool();
  }

  private static <T extends Target> void play(Consumer<T> hit, Pool<T> pool) {
    for (int i = 0; i < 3; i++) {
      T target = pool.obtain();
      hit.accept(target);
      pool.free(target);
    }
  }

  private static void playWithCommonsPool() throws Exception {
    try (GenericObjectPool<ByFactory> pool =
        new GenericObjectPool<>(
            new BasePooledObjectFactory<ByFactory>() {
              @Override
              public ByFactory create() {
                return new ByFactory();
              }

              @Override
              public PooledObject<ByFactory> wrap(ByFactory target) {
                return new DefaultPooledObject<>(target);
              }

              @Override
              public void passivateObject(PooledObject<ByFactory> target) {
                target.getObject().age = 0; // @ByFactory
              }
            })) {
      for (int i = 0; i < 3; i++) {
        ByFactory target = pool.borrowObject();
        target.hits++;
        pool.returnObject(target);
      }
    }
  }
}
