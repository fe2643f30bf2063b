package dev.lifeguard.pool;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SimplePoolTest {
  /** All are equal, as vectors that have been reset are. */
  private static final class Part {
    int handouts;
    int resets;
    int disposals;
    Runnable whenReset = () -> {};

    void reset() {
      resets++;
      whenReset.run();
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof Part;
    }

    @Override
    public int hashCode() {
      return 0;
    }
  }

  private long now;
  private SimplePool<Part> pool = pool(PoolSettings.defaults());

  @Test
  void resetsOnReleaseAndReusesTheNewest() {
    Part first = pool.acquire();
    Part second = pool.acquire();
    pool.releaseEach(List.of(first, second));

    assertThat(List.of(first.resets, second.resets)).containsOnly(1);
    assertThat(pool.acquire()).isSameAs(second);
    assertThat(pool.acquire()).isSameAs(first);
  }

  @Test
  void refusesNullAndMoreReleasesThanAcquires() {
    Part part = pool.acquire();
    assertThatNullPointerException().isThrownBy(() -> pool.release(null));
    pool.release(part);

    assertThatThrownBy(() -> pool.release(part)).hasMessageContaining("none is in use");
    assertThatThrownBy(() -> pool.release(new Part())).hasMessageContaining("none is in use");
    assertThat(List.of(part.resets, pool.idle())).containsOnly(1);
  }

  @Test
  void refusesWhatWouldSilentlyNotWork() {
    Part only = new Part();

    assertThatThrownBy(new SimplePool<>(() -> new Thing("cod"))::acquire)
        .hasMessageContaining("CheckedPool");
    assertThatThrownBy(new SimplePool<Part>(() -> null)::acquire).hasMessageContaining("null");
    assertThatThrownBy(() -> new SimplePool<>(() -> only).prewarm(2))
        .hasMessageContaining("no new");
    assertThatThrownBy(() -> pool(PoolSettings.defaults().maxIdle(2)).prewarm(3))
        .hasMessageContaining("maxIdle is 2");
  }

  @Test
  void anObjectWhoseResetThrowsIsDestroyed() {
    Part broken = pool.acquire();
    broken.whenReset = () -> Integer.parseInt("x");

    assertThatThrownBy(pool::releaseAll).isInstanceOf(NumberFormatException.class);
    assertThat(broken.disposals).isOne();
    assertThat(List.of(pool.inUse(), pool.idle(), pool.peak())).containsExactly(0, 0, 1);
    pool.release(pool.acquire());
    assertThat(pool.idle()).isOne();
  }

  @Test
  void aReleaseOfAllTakesEachPartOnceThoughAResetReleasesItToo() {
    List<Part> parts = List.of(pool.acquire(), pool.acquire(), pool.acquire());
    parts.get(1).whenReset = () -> pool.releaseEach(List.of(parts.get(0), parts.get(2)));

    assertThat(pool.releaseAll()).isEqualTo(3);
    assertThat(parts).extracting(part -> part.resets).containsOnly(1);
    assertThat(pool.idle()).isEqualTo(3);
  }

  @Test
  void keepsNoReferenceToAClearedObject() {
    pool.prewarm(2);
    WeakReference<Part> first = new WeakReference<>(pool.acquire());
    Part second = pool.acquire();
    pool.release(first.get());
    pool.clear();

    await()
        .until(
            () -> {
              System.gc();
              return first.refersTo(null);
            });
    pool.release(second);
    assertThat(pool.idle()).isOne();
  }

  @Test
  void aWarmPoolMakesNoGarbageEvenAsItReleasesAll() {
    pool.prewarm(300);
    ThreadMXBean threads = ManagementFactory.getPlatformMXBean(ThreadMXBean.class);
    long least = Long.MAX_VALUE;
    for (int round = 0; round < 5; round++) {
      long before = threads.getCurrentThreadAllocatedBytes();
      for (int i = 1; i <= 2_000; i++) {
        pool.release(pool.acquire());
        pool.acquire();
        if (i % 200 == 0) {
          pool.releaseAll();
        }
      }
      least = Math.min(least, threads.getCurrentThreadAllocatedBytes() - before);
    }
    assertThat(least).isZero();
  }

  @ParameterizedTest
  @CsvSource({
    "1, 0, 1000, true",
    "2, 9, 1000, false",
    "3, 2, 5, true",
    "4, 0, 5, false",
    "5, 0, 0, false"
  })
  void randomPlayKeepsEveryObjectInOnePlace(long seed, int min, int cap, boolean exact) {
    PoolSettings settings =
        PoolSettings.defaults()
            .minIdle(min)
            .maxIdle(cap)
            .sweepEvery(23)
            .idleLimit(60, MILLISECONDS);
    pool = pool(exact ? settings.clock(() -> now) : settings.coarseClock(() -> now));
    Random random = new Random(seed);
    List<Part> inUse = new ArrayList<>();
    int peak = 0;
    for (int step = 0; step < 20_000; step++, now++) {
      int action = random.nextInt(1000);
      int idleBefore = pool.idle();
      if (action < 2) {
        assertThat(pool.clear()).isEqualTo(idleBefore);
      } else if (action < 4) {
        assertThat(pool.releaseAll()).isEqualTo(inUse.size());
        inUse.clear();
      } else if (action < 8) {
        pool.prewarm(Math.min(cap, 40));
      } else if (action < 30) {
        pool.sweep();
        assertThat(pool.idle()).isBetween(Math.min(min, idleBefore), idleBefore);
      } else if (action < (step / 500 % 2 == 0 ? 550 + step / 100 : 250) || inUse.isEmpty()) {
        Part part = pool.acquire();
        assertThat(part.disposals).isZero();
        assertThat(part.handouts++).isLessThanOrEqualTo(part.resets);
        inUse.add(part);
      } else {
        pool.release(inUse.remove(random.nextInt(inUse.size())));
      }
      peak = Math.max(peak, inUse.size());
      assertThat(List.of(pool.inUse(), pool.peak())).containsExactly(inUse.size(), peak);
      assertThat(pool.idle()).isLessThanOrEqualTo(cap);
    }
    assertThat(pool.destroyed()).isPositive();
    assertThat(pool.created() - pool.destroyed()).isEqualTo(pool.inUse() + pool.idle());
  }

  private static SimplePool<Part> pool(PoolSettings settings) {
    return new SimplePool<>(Part::new, Part::reset, part -> part.disposals++, settings);
  }
}
