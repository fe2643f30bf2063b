package dev.lifeguard.pool;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class GeneratorTest {
  private final Generator<Object, String, Thing> pool =
      new Generator<>(Thing::new, Thing::configure);
  private final Distributor<Object, Thing> figures = pool.distributor();

  @Test
  void reusesAnIdleObjectOfTheSameTypeAndElseCreates() {
    Thing cod = pool.acquire("cod", "first");
    cod.release();

    Thing eel = pool.acquire("eel", "other");

    assertThat(eel.id()).isNotEqualTo(cod.id());
    assertThat(pool.acquire("cod", "second")).isSameAs(cod);
    assertThat(cod.log).containsExactly("first", "release", "reuse", "second");
  }

  @Test
  void prewarmingLeavesThatManyOfEachTypeIdleAndNoneInUse() {
    pool.prewarm(3, "cod", "eel");
    pool.prewarm(5, "cod");

    assertThat(figures.idle("cod")).isEqualTo(5);
    assertThat(figures.idle("eel")).isEqualTo(3);
    assertThat(figures.inUse()).isZero();
    assertThat(pool.acquire("eel", "first").log).containsExactly("reuse", "first");
    assertThat(figures.created()).isEqualTo(8);
  }

  @Test
  void prewarmingStopsAtTheCap() {
    Generator<Object, String, Thing> capped =
        new Generator<>(Thing::new, Thing::configure, PoolSettings.defaults().maxIdle(2));

    capped.prewarm(10, "cod");

    assertThat(capped.distributor().created()).isEqualTo(2);
  }

  @Test
  void keysAreComparedByEqualityEvenWhenEnumsShareAnOrdinal() {
    pool.prewarm(1, TimeUnit.NANOSECONDS, Thread.State.NEW, "cod".repeat(2));

    assertThat(pool.acquire(TimeUnit.NANOSECONDS, "").type()).isEqualTo(TimeUnit.NANOSECONDS);
    assertThat(pool.acquire(Thread.State.NEW, "").type()).isEqualTo(Thread.State.NEW);
    assertThat(pool.acquire("codcod", "").type()).isEqualTo("codcod");
    assertThat(figures.created()).isEqualTo(3);
  }

  @Test
  void anObjectWhoseConfigurerThrowsGoesBack() {
    Generator<Object, String, Thing> failing =
        new Generator<>(Thing::new, (thing, text) -> Integer.parseInt(text));

    assertThatThrownBy(() -> failing.acquire("cod", "x")).isInstanceOf(NumberFormatException.class);

    assertThat(failing.distributor().inUse()).isZero();
    assertThat(failing.distributor().idle()).isOne();
  }

  @Test
  void aFactoryThatMakesAnotherTypeIsRefused() {
    Generator<Object, String, Thing> confused =
        new Generator<>(type -> new Thing("eel"), Thing::configure);

    assertThatThrownBy(() -> confused.acquire("cod", ""))
        .hasMessageMatching("Asked for cod, the factory made .*Thing #\\d+ \\(eel\\)");
    assertThat(confused.distributor().created()).isZero();
  }

  @Test
  void senselessFiguresAreRefusedByName() {
    PoolSettings settings = PoolSettings.defaults();

    assertThatThrownBy(() -> settings.maxIdle(-1)).hasMessage("maxIdle must be at least 0, not -1");
    assertThatThrownBy(() -> settings.sweepEvery(0)).hasMessageContaining("sweepEvery");
    assertThatThrownBy(() -> settings.sweepBatch(-1)).hasMessageContaining("sweepBatch");
    assertThatThrownBy(() -> settings.idleLimit(-1, TimeUnit.DAYS))
        .hasMessageContaining("idleLimit");
    assertThatThrownBy(() -> pool.prewarm(-1, "cod")).hasMessageContaining("prewarm");
  }

  @Test
  void aWarmPoolMakesNoGarbageEvenAsItSweeps() {
    final class Plain extends Pooled<String> {
      Plain(String type) {
        super(type);
      }
    }
    Generator<String, String, Plain> plain = new Generator<>(Plain::new, (object, text) -> {});
    plain.prewarm(1, "cod", "eel");
    ThreadMXBean threads = ManagementFactory.getPlatformMXBean(ThreadMXBean.class);
    long least = Long.MAX_VALUE;

    // The best of several rounds, as loading and compiling classes may allocate.
    for (int round = 0; round < 5; round++) {
      long before = threads.getCurrentThreadAllocatedBytes();
      for (int i = 0; i < 10_000; i++) {
        plain.acquire(i % 2 == 0 ? "cod" : "eel", "").release();
      }
      least = Math.min(least, threads.getCurrentThreadAllocatedBytes() - before);
    }

    assertThat(least).isZero();
  }
}
