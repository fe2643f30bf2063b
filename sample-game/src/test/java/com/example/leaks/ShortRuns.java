package com.example.leaks;

import com.badlogic.gdx.utils.Pool;
import com.badlogic.gdx.utils.Pools;
import com.example.kit.Garbage;
import com.example.kit.MakerPool;
import java.lang.reflect.Method;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Supplier;

/**
 * Leaks and their healthy twins, each over in milliseconds and each with a pooled type of its own.
 * The argument {@code collect} adds a collection at the very end, and {@code compile} runs one loop
 * until the JIT has compiled it.
 */
public final class ShortRuns {
  public static final class OneEarly {}

  public static final class OneLate {}

  public static final class AmongLiveOnes {}

  public static final class NeverReleased {}

  public static final class AbandonedWave {}

  public static final class ViaFacade {}

  public static final class ViaOverride {}

  public static final class ViaReference {}

  public static final class ViaReflection {}

  public static final class ViaWrapper {}

  public static final class Whole {
    Part part;
  }

  public static final class Part {}

  public static final class HeldInALocal {}

  public static final class DroppedAtTheEnd {}

  public static final class DroppedWithItsPool {}

  public static final class HeldByAHook {}

  public static final class Returned {}

  private static final List<Object> KEPT = new ArrayList<>();
  private static final List<Object> LEVEL = new ArrayList<>();

  private ShortRuns() {}

  public static void main(String[] args) throws Exception {
    loseOneEarly();
    loseOneLate();
    loseAmongLiveOnes();
    neverRelease();
    abandonAWave();
    loseThroughOtherCalls();
    loseThroughAWrapper();
    loseWholesWithTheirParts();
    holdInALocal(List.of(args).contains("compile") ? 1_000_000 : 2_000);
    dropPoolsWithTheirObjects();
    holdInAShutdownHook();
    returnThemAllLate();
    holdUntilTheEnd();
    LEVEL.clear();
    if (List.of(args).contains("collect")) {
      Garbage.collect();
    }
  }

  private static void loseOneEarly() {
    Pool<OneEarly> pool = pool(OneEarly::new);
    pool.obtain(); // @one-early
    churn(pool, 100);
  }

  private static void loseOneLate() {
    Pool<OneLate> pool = pool(OneLate::new);
    for (int i = 0; i < 100; i++) {
      OneLate object = pool.obtain(); // @one-late
      if (i != 95) {
        pool.free(object);
      }
    }
  }

  private static void loseAmongLiveOnes() {
    Pool<AmongLiveOnes> pool = pool(AmongLiveOnes::new);
    Deque<AmongLiveOnes> flying = keep(new ArrayDeque<>());
    for (int i = 0; i < 2_050; i++) {
      flying.add(pool.obtain()); // @among-live
      if (flying.size() > 50 && i % 10 == 0) {
        flying.remove();
      } else if (flying.size() > 50) {
        pool.free(flying.remove()); // @others-released
      }
    }
  }

  private static void neverRelease() {
    Pool<NeverReleased> pool = pool(NeverReleased::new);
    for (int i = 0; i < 300; i++) {
      pool.obtain(); // @never-released
    }
  }

  private static void abandonAWave() {
    Pool<AbandonedWave> pool = pool(AbandonedWave::new);
    playWave(pool, 60, 12);
    playWave(pool, 30, 0);
  }

  private static void playWave(Pool<AbandonedWave> pool, int spawns, int survivors) {
    Deque<AbandonedWave> wave = new ArrayDeque<>();
    for (int i = 0; i < spawns; i++) {
      wave.add(pool.obtain()); // @wave
      if (wave.size() > survivors) {
        pool.free(wave.remove());
      }
    }
  }

  private static void loseThroughOtherCalls() throws ReflectiveOperationException {
    Pool<ViaOverride> overriding =
        keep(
            new MakerPool<>(ViaOverride::new) {
              @Override
              public ViaOverride obtain() {
                return super.obtain();
              }
            });
    Pool<ViaReference> referred = pool(ViaReference::new);
    Pool<ViaReflection> reflected = pool(ViaReflection::new);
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

  private static void loseThroughAWrapper() {
    Pool<ViaWrapper> pool = pool(ViaWrapper::new);
    for (int i = 0; i < 400; i++) {
      pool.free(spawn(pool));
      if (i % 20 == 19) {
        spawn(pool); // @careless-caller
      }
    }
  }

  private static ViaWrapper spawn(Pool<ViaWrapper> pool) {
    return pool.obtain(); // @wrapper
  }

  private static void loseWholesWithTheirParts() {
    Pool<Whole> wholes = pool(Whole::new);
    Pool<Part> parts = pool(Part::new);
    for (int i = 0; i < 300; i++) {
      Whole whole = wholes.obtain(); // @whole
      whole.part = parts.obtain();
      if (i % 10 != 0) {
        parts.free(whole.part);
        whole.part = null;
        wholes.free(whole);
      }
    }
  }

  private static void holdInALocal(int rounds) {
    Pool<HeldInALocal> pool = pool(HeldInALocal::new);
    List<HeldInALocal> tiles = new ArrayList<>();
    while (tiles.size() < 200) {
      tiles.add(pool.obtain());
    }
    // Compiled code forgets a variable that it will not read again.
    for (int i = 0; i < rounds; i++) {
      pool.free(pool.obtain());
    }
  }

  private static void dropPoolsWithTheirObjects() {
    for (int level = 0; level < 3; level++) {
      Pool<DroppedWithItsPool> pool = new MakerPool<>(DroppedWithItsPool::new);
      keepOneInTen(pool, new ArrayList<>());
    }
  }

  private static void holdInAShutdownHook() {
    Pool<HeldByAHook> pool = pool(HeldByAHook::new);
    addHookThatHolds(pool.obtain());
    churn(pool, 20);
  }

  private static void addHookThatHolds(Object object) {
    Runtime.getRuntime().addShutdownHook(new Thread(() -> KEPT.add(object)));
  }

  private static void returnThemAllLate() {
    Pool<Returned> pool = pool(Returned::new);
    List<Returned> late = new ArrayList<>();
    keepOneInTen(pool, late);
    late.forEach(object -> pool.free(object));
  }

  private static void holdUntilTheEnd() {
    keepOneInTen(pool(DroppedAtTheEnd::new), LEVEL);
  }

  private static <T> void keepOneInTen(Pool<T> pool, List<? super T> kept) {
    for (int i = 0; i < 500; i++) {
      T object = pool.obtain();
      if (i % 10 == 0) {
        kept.add(object);
      } else {
        pool.free(object);
      }
    }
  }

  private static <T> void churn(Pool<T> pool, int times) {
    for (int i = 0; i < times; i++) {
      pool.free(pool.obtain());
    }
  }

  private static <T> Pool<T> pool(Supplier<T> maker) {
    return keep(new MakerPool<>(maker));
  }

  private static <T> T keep(T object) {
    KEPT.add(object);
    return object;
  }
}
