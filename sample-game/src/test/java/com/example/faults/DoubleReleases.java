package com.example.faults;

import com.badlogic.gdx.utils.Array;
import com.badlogic.gdx.utils.FlushablePool;
import com.badlogic.gdx.utils.Pool;
import com.badlogic.gdx.utils.Pools;
import com.example.kit.MakerPool;
import java.lang.reflect.Method;
import java.util.List;

/** Releases an object twice by each route to a pool, with a pooled type for each. */
public final class DoubleReleases {
  public static final class Direct {}

  public static final class Marked implements Pool.Poolable {
    @Override
    public void reset() {}
  }

  public static final class Discarded {}

  public static final class Swept {}

  public static final class Facade {}

  public static final class Overridden {}

  public static final class Bulk {}

  public static final class BulkFacade {}

  public static final class Flushed {}

  public static final class Nested {}

  public static final class Rare {}

  public static final class Referred {}

  public static final class Reflected {}

  public static final class Shared {}

  public static final class Repeated {}

  public static final class Heaped {}

  private DoubleReleases() {}

  public static void main(String[] args) throws Exception {
    directly();
    afterThePoolLetGo();
    throughAFacade();
    throughAnOverride();
    inBulk();
    insideAReset();
    onceInMillions();
    withoutAWovenCall();
    thenShareTheObject();
    repeatedly();
    thousandsOfTimes();
  }

  private static void directly() {
    Pool<Direct> pool = new MakerPool<>(Direct::new);
    Direct plain = pool.obtain(); // @Direct-acquire
    pool.free(plain); // @Direct-first
    pool.free(plain); // @Direct-again

    Pool<Marked> poolables = new MakerPool<>(Marked::new);
    Marked marked = poolables.obtain(); // @Marked-acquire
    poolables.free(marked); // @Marked-first
    poolables.free(marked); // @Marked-again
  }

  private static void afterThePoolLetGo() {
    Pool<Discarded> full = new MakerPool<>(Discarded::new, 0);
    Discarded discarded = full.obtain(); // @Discarded-acquire
    full.free(discarded); // @Discarded-first
    full.free(discarded); // @Discarded-again

    Pool<Swept> cleared = new MakerPool<>(Swept::new);
    Swept swept = cleared.obtain(); // @Swept-acquire
    cleared.free(swept); // @Swept-first
    cleared.clear();
    cleared.free(swept); // @Swept-again
  }

  private static void throughAFacade() {
    Facade object = Pools.obtain(Facade.class); // @Facade-acquire
    Pools.free(object); // @Facade-first
    Pools.free(object); // @Facade-again
  }

  private static final class OverridingPool extends MakerPool<Overridden> {
    OverridingPool() {
      super(Overridden::new);
    }

    @Override
    public Overridden obtain() {
      return super.obtain();
    }

    @Override
    public void free(Overridden object) {
      super.free(object);
    }
  }

  private static void throughAnOverride() {
    OverridingPool pool = new OverridingPool();
    Pool<Overridden> throughBridge = pool;
    Overridden object = pool.obtain(); // @Overridden-acquire
    throughBridge.free(object); // @Overridden-first
    pool.free(object); // @Overridden-again
  }

  private static void inBulk() {
    Pool<Bulk> pool = new MakerPool<>(Bulk::new);
    Bulk innocent = pool.obtain();
    Bulk bulk = pool.obtain(); // @Bulk-acquire
    pool.freeAll(Array.with(bulk)); // @Bulk-first
    pool.freeAll(Array.with(innocent, bulk)); // @Bulk-again

    BulkFacade routed = Pools.obtain(BulkFacade.class); // @BulkFacade-acquire
    Pools.freeAll(Array.with(Pools.obtain(BulkFacade.class), routed)); // @BulkFacade-first
    Pools.freeAll(Array.with(routed)); // @BulkFacade-again

    FlushablePool<Flushed> flushable =
        new FlushablePool<>() {
          @Override
          protected Flushed newObject() {
            return new Flushed();
          }
        };
    Flushed flushed = flushable.obtain(); // @Flushed-acquire
    flushable.flush(); // @Flushed-first
    flushable.free(flushed); // @Flushed-again
  }

  private static void insideAReset() {
    Pool<Nested> parts = new MakerPool<>(Nested::new);
    Nested part = parts.obtain(); // @Nested-acquire
    class Owner implements Pool.Poolable {
      @Override
      public void reset() {
        parts.free(part); // @Nested-first
      }
    }
    Pool<Owner> owners = new MakerPool<>(Owner::new);
    owners.free(owners.obtain());
    parts.free(part); // @Nested-again
  }

  private static void onceInMillions() {
    Pool<Rare> pool = new MakerPool<>(Rare::new);
    for (int i = 1; i <= 5_000_000; i++) {
      pool.free(pool.obtain());
      Rare object = pool.obtain(); // @Rare-acquire
      pool.free(object); // @Rare-first
      if (i == 4_000_000) {
        pool.free(object); // @Rare-again
      }
    }
  }

  private static void withoutAWovenCall() throws ReflectiveOperationException {
    Pool<Referred> referred = new MakerPool<>(Referred::new);
    Referred object = referred.obtain(); // @Referred-acquire
    List.of(object).forEach(referred::free); // @Referred-first
    List.of(object).forEach(referred::free); // @Referred-again

    Pool<Reflected> reflected = new MakerPool<>(Reflected::new);
    Method free = Pool.class.getMethod("free", Object.class);
    Reflected other = reflected.obtain(); // @Reflected-acquire
    free.invoke(reflected, other); // @Reflected-first
    free.invoke(reflected, other); // @Reflected-again
  }

  private static void thenShareTheObject() {
    Pool<Shared> pool = new MakerPool<>(Shared::new);
    Shared object = pool.obtain(); // @Shared-acquire
    pool.free(object); // @Shared-first
    pool.free(object); // @Shared-again
    Shared mine = pool.obtain();
    Shared yours = pool.obtain();
    System.out.println("two owners share one object: " + (mine == yours));
    pool.free(mine);
    pool.free(yours);
  }

  private static void thousandsOfTimes() {
    Pool<Heaped> pool = new MakerPool<>(Heaped::new);
    for (int i = 0; i < 3_000; i++) {
      Heaped object = pool.obtain();
      pool.free(object);
      pool.free(object);
    }
    Array<Heaped> owners = new Array<>();
    for (int i = 0; i < 3_000; i++) {
      owners.add(pool.obtain());
    }
    pool.freeAll(owners);
  }

  private static void repeatedly() {
    Pool<Repeated> pool = new MakerPool<>(Repeated::new, 0);
    for (int i = 0; i < 50; i++) {
      Repeated object = pool.obtain();
      pool.free(object);
      pool.free(object);
    }
  }
}
