package dev.lifeguard.pool;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.lang.ref.WeakReference;
import org.junit.jupiter.api.Test;

class SweepTest {
  private static final long TEN_MINUTES = 600_000;

  private long now;
  private final Distributor<Object, Thing> pool =
      new Distributor<>(PoolSettings.defaults().clock(() -> now));

  @Test
  void byDefaultThe500thAcquireDestroysWhatWasIdleForOverTenMinutes() {
    Thing older = idle(pool, "cod");
    now++;
    Thing newer = idle(pool, "cod");
    now += TEN_MINUTES;

    acquire(499);
    assertThat(older.isIdle()).isTrue();
    acquire(1);

    assertThat(older.log).containsExactly("destroy");
    assertThat(newer.isIdle()).isTrue();
  }

  @Test
  void idlenessCountsFromTheReleaseAndNotFromTheAcquire() {
    Thing cod = pool.addInUse(new Thing("cod"));
    now += 2 * TEN_MINUTES;
    assertThat(pool.sweep()).isZero();
    cod.release();
    now += TEN_MINUTES;

    assertThat(cod.lastUsed()).isEqualTo(2 * TEN_MINUTES);
    assertThat(pool.sweep()).isZero();
    now++;
    assertThat(pool.sweep()).isOne();
  }

  @Test
  void aBacklogIsSweptInBatchesUnlessAllIsRequested() {
    for (int i = 0; i < 1000; i++) {
      idle(pool, "cod");
    }
    now += TEN_MINUTES + 1;

    acquire(500);

    assertThat(pool.destroyed()).isEqualTo(128);
    assertThat(pool.sweep(2)).isEqualTo(2);
    assertThat(pool.sweep()).isEqualTo(870);
  }

  @Test
  void onlySweepsReadACoarseClock() {
    Distributor<Object, Thing> coarse =
        new Distributor<>(PoolSettings.defaults().coarseClock(() -> now++));
    idle(coarse, "cod");

    for (int i = 0; i < 1000; i++) {
      coarse.acquire("cod").release();
    }

    assertThat(now).isEqualTo(2);
  }

  @Test
  void aCoarseClockNeverSweepsEarlyAfterALongSilence() {
    Distributor<Object, Thing> coarse =
        new Distributor<>(PoolSettings.defaults().coarseClock(() -> now));
    Thing cod = coarse.addInUse(new Thing("cod"));
    coarse.sweep();
    now += 6 * TEN_MINUTES;
    cod.release();

    assertThat(coarse.sweep()).isZero();
    now += TEN_MINUTES + 1;
    assertThat(coarse.sweep()).isOne();
  }

  @Test
  void theDefaultClockRuns() {
    Distributor<Object, Thing> real =
        new Distributor<>(PoolSettings.defaults().idleLimit(1, MILLISECONDS));
    Thing cod = idle(real, "cod");

    await().pollInSameThread().until(() -> real.sweep() == 1);

    assertThat(cod.log).containsExactly("destroy");
  }

  @Test
  void clearDestroysTheIdleAndLeavesTheRest() {
    Thing held = pool.addInUse(new Thing("cod"));
    idle(pool, "cod");
    idle(pool, "eel");

    assertThat(pool.clear()).isEqualTo(2);
    held.release();

    assertThat(pool.acquire("cod")).isSameAs(held);
  }

  @Test
  void aDestroyedObjectAndItsKeyCanBeCollected() {
    WeakReference<Object> key = new WeakReference<>(idle(pool, new Object()).type());

    pool.clear();

    await()
        .untilAsserted(
            () -> {
              System.gc();
              assertThat(key.get()).isNull();
            });
  }

  private void acquire(int times) {
    for (int i = 0; i < times; i++) {
      pool.acquire("absent");
    }
  }

  private static Thing idle(Distributor<Object, Thing> pool, Object type) {
    Thing thing = new Thing(type);
    pool.addIdle(thing);
    return thing;
  }
}
