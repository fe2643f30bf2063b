package com.example.faults;

import com.badlogic.gdx.utils.Pool;
import com.badlogic.gdx.utils.Pools;
import com.example.kit.Garbage;
import com.example.kit.MakerPool;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Loses objects in several ways, with a pooled type for each. */
public final class Leaks {
  public static final class Collected {}

  public static final class Hoarded {}

  public static final class Dropped {}

  public static final class Young {
    final byte[] picture = new byte[100_000];
  }

  public static final class Rare {}

  public static final class RareHoarded {}

  public static final class Returned {}

  public static final class NeverReleased {}

  public static final class ViaFacade {}

  public static final class ViaOverride {}

  public static final class ViaReference {}

  public static final class ViaReflection {}

  /** Holds the pools, and the lost objects that stay reachable. */
  private static final List<Object> KEPT = new ArrayList<>();

  private Leaks() {}

  public static void main(String[] args) throws Exception {
    if (args[0].equals("short")) {
      pileUp();
      growWithoutProof();
    } else if (args[0].equals("young")) {
      loseAmidGarbage();
    } else {
      loseInOneBurst();
      loseOneInAMillion();
      loseThroughOtherCalls();
      comeBackLate();
      Garbage.collect();
    }
  }

  private static void pileUp() {
    Pool<Hoarded> hoard = keep(new MakerPool<>(Hoarded::new));
    Pool<Dropped> drops = keep(new MakerPool<>(Dropped::new));
    for (int i = 0; i < 2_000; i++) {
      hoard.free(hoard.obtain());
      Hoarded hoarded = hoard.obtain(); // @hoarded
      Dropped dropped = drops.obtain(); // @dropped
      if (i % 10 == 0) {
        keep(hoarded);
      } else {
        hoard.free(hoarded);
        drops.free(dropped);
      }
    }
  }

  private static void growWithoutProof() {
    Pool<NeverReleased> pool = keep(new MakerPool<>(NeverReleased::new));
    for (int i = 0; i < 2_000; i++) {
      keep(pool.obtain()); // @never-released
    }
  }

  /** Fills a small young generation many times over, and is done within a second. */
  private static void loseAmidGarbage() {
    Pool<Young> pool = keep(new MakerPool<>(Young::new));
    for (int i = 0; i < 5_000; i++) {
      Young object = pool.obtain(); // @young
      if (i % 10 != 0) {
        pool.free(object);
      }
    }
  }

  private static void loseInOneBurst() {
    Pool<Collected> pool = keep(new MakerPool<>(Collected::new));
    for (int i = 0; i < 100; i++) {
      pool.obtain(); // @collected
    }
    for (int i = 0; i < 1_000; i++) {
      pool.free(pool.obtain());
    }
  }

  private static void loseOneInAMillion() {
    Pool<Rare> drops = keep(new MakerPool<>(Rare::new));
    Pool<RareHoarded> hoard = keep(new MakerPool<>(RareHoarded::new));
    for (int i = 0; i < 10_000_000; i++) {
      Rare dropped = drops.obtain(); // @rare
      RareHoarded hoarded = hoard.obtain(); // @rare-hoarded
      if (i % 1_000_000 == 500_000) {
        keep(hoarded);
      } else {
        drops.free(dropped);
        hoard.free(hoarded);
      }
    }
  }

  private static void loseThroughOtherCalls() throws ReflectiveOperationException {
    Pool<ViaOverride> overriding =
        new MakerPool<>(ViaOverride::new) {
          @Override
          public ViaOverride obtain() {
            return super.obtain();
          }
        };
    keep(overriding);
    Pool<ViaReference> referred = keep(new MakerPool<>(ViaReference::new));
    Pool<ViaReflection> reflected = keep(new MakerPool<>(ViaReflection::new));
    Method obtain = Pool.class.getMethod("obtain");
    for (int i = 0; i < 100; i++) {
      // A healthy call first, whose line must not stick to the next one.
      referred.free(referred.obtain());
      reflected.free(reflected.obtain());
      Pools.obtain(ViaFacade.class); // @facade
      overriding.obtain(); // @override
      call(referred::obtain);
      obtain.invoke(reflected); // @reflection
    }
  }

  private static Object call(Supplier<?> supplier) {
    return supplier.get(); // @reference
  }

  private static void comeBackLate() {
    Pool<Returned> pool = keep(new MakerPool<>(Returned::new));
    List<Returned> late = new ArrayList<>();
    for (int i = 0; i < 20_000; i++) {
      Returned object = pool.obtain();
      if (i % 10 == 0) {
        late.add(object);
      } else {
        pool.free(object);
      }
    }
    late.forEach(pool::free);
  }

  private static <T> T keep(T object) {
    KEPT.add(object);
    return object;
  }
}
