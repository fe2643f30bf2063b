package dev.lifeguard.agent.bench;

import com.badlogic.gdx.utils.Pool;
import com.badlogic.gdx.utils.Pools;
import com.badlogic.gdx.utils.ReflectionPool;
import dev.lifeguard.agent.bench.Thing.Recycled;
import io.netty.util.Recycler;
import java.lang.invoke.MethodHandles;
import java.util.function.Supplier;
import net.bytebuddy.ByteBuddy;
import net.bytebuddy.dynamic.loading.ClassLoadingStrategy.UsingLookup;
import org.apache.commons.pool2.BasePooledObjectFactory;
import org.apache.commons.pool2.PooledObject;
import org.apache.commons.pool2.impl.AbandonedConfig;
import org.apache.commons.pool2.impl.DefaultPooledObject;
import org.apache.commons.pool2.impl.GenericObjectPool;
import org.apache.commons.pool2.impl.GenericObjectPoolConfig;

/** The pools of each scenario. */
final class PoolMaker {
  private PoolMaker() {}

  /** The pool that two threads share. It is in a class of its own, so that only they load it. */
  static final class Shared {
    static final Recycler<Recycled> RECYCLER =
        new Recycler<>() {
          @Override
          protected Recycled newObject(Handle<Recycled> handle) {
            return new Recycled(handle);
          }
        };

    private Shared() {}
  }

  @SuppressWarnings("unchecked")
  static Pool<Thing>[] pools(Scenario scenario, Watcher watcher) {
    Pool<?>[] pools = new Pool<?>[scenario == Scenario.FIFTY_POOLS ? 50 : 1];
    Supplier<Thing> maker = scenario.marked() ? Thing.Marked::new : Thing::new;
    for (int i = 0; i < pools.length; i++) {
      pools[i] =
          watcher == Watcher.COMMONS_ABANDONED
              ? commons()
              : switch (scenario) {
                case FIFTY_POOLS -> new ReflectionPool<>(newClass());
                case FACADE -> Pools.get(Thing.Marked.class);
                case CAPPED -> pool(maker, 100);
                case NAMED_BY_POOL -> namingPool();
                default -> pool(maker, Integer.MAX_VALUE);
              };
    }
    return (Pool<Thing>[]) pools;
  }

  static Pool<Thing> pool(Supplier<Thing> maker, int max) {
    return new Pool<>(16, max) {
      @Override
      protected Thing newObject() {
        return maker.get();
      }
    };
  }

  private static Pool<?> namingPool() {
    return new Pool<Thing.Named>() {
      @Override
      protected Thing.Named newObject() {
        return new Thing.Named();
      }
    };
  }

  /** In the class loader of the others, as a game's classes are. */
  private static Class<? extends Thing> newClass() {
    return new ByteBuddy()
        .subclass(Thing.Marked.class)
        .make()
        .load(Thing.class.getClassLoader(), UsingLookup.of(MethodHandles.lookup()))
        .getLoaded();
  }

  /** Commons Pool, behind the class that the work is written for. */
  private static Pool<Thing> commons() {
    GenericObjectPoolConfig<Thing> config = new GenericObjectPoolConfig<>();
    config.setMaxTotal(-1);
    config.setMaxIdle(-1);
    config.setJmxEnabled(false);
    AbandonedConfig abandoned = new AbandonedConfig();
    abandoned.setLogAbandoned(true);
    GenericObjectPool<Thing> pool = new GenericObjectPool<>(new Factory(), config, abandoned);
    return new Pool<>() {
      @Override
      protected Thing newObject() {
        throw new UnsupportedOperationException();
      }

      @Override
      public Thing obtain() {
        try {
          return pool.borrowObject();
        } catch (Exception e) {
          throw new IllegalStateException(e);
        }
      }

      @Override
      public void free(Thing thing) {
        pool.returnObject(thing);
      }
    };
  }

  private static final class Factory extends BasePooledObjectFactory<Thing> {
    @Override
    public Thing create() {
      return new Thing.Marked();
    }

    @Override
    public PooledObject<Thing> wrap(Thing thing) {
      return new DefaultPooledObject<>(thing);
    }
  }
}
