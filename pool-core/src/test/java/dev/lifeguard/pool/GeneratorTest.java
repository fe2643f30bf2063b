package dev.lifeguard.pool;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.List;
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
  void prewarmingPastTheCapIsRefused() {
    Generator<Object, String, Thing> capped =
        new Generator<>(Thing::new, Thing::configure, PoolSettings.defaults().maxIdle(2));

    assertThatThrownBy(() -> capped.prewarm(3, "cod"))
        .hasMessage("Cannot prewarm 3 objects in a pool whose maxIdle is 2");
    assertThat(capped.distributor().created()).isZero();
    capped.prewarm(2, "cod");
    assertThat(capped.distributor().idle()).isEqualTo(2);
  }

  @Test
  void prewarmingNeedsAType() {
    assertThatThrownBy(() -> pool.prewarm(20, List.of())).hasMessageContaining("at least one type");
    assertThatThrownBy(() -> pool.prewarm(20, new Object[0]))
        .hasMessageContaining("at least one type");
    pool.prewarm(2, TimeUnit.values());
    assertThat(figures.idle(TimeUnit.DAYS)).isEqualTo(2);
  }

  @Test
  void aKeptReferenceCanTellThatItsUseHasEnded() {
    Thing cod = pool.acquire("cod", "");
    int first = cod.generation();
    assertThat(cod.isInUse(first)).isTrue();

    cod.release();
    assertThat(cod.isInUse(first)).isFalse();

    assertThat(pool.acquire("cod", "")).isSameAs(cod);
    assertThat(cod.isInUse(first)).isFalse();
    assertThat(cod.isInUse(cod.generation())).isTrue();
  }

  @Test
  void aBulkReleaseStopsAtTheFirstRefusal() {
    Thing cod = pool.acquire("cod", "");
    Thing eel = pool.acquire("eel", "");

    assertThatThrownBy(() -> pool.releaseEach(List.of(cod, cod, eel)))
        .hasMessageContaining("twice");
    assertThat(List.of(cod.isIdle(), eel.isIdle())).containsExactly(true, false);
  }

  @Test
  void aHookMayReleaseAPartThatAReleaseOfAllHasReachedFirst() {
    Thing earlierPart = pool.acquire("fin", "");
    Thing whole = pool.acquire("cod", "");
    Thing laterPart = pool.acquire("fin", "");
    whole.whenReleased = () -> pool.releaseEach(List.of(earlierPart, laterPart));

    assertThat(pool.releaseAll()).isEqualTo(3);
    assertThat(figures.idle()).isEqualTo(3);
    assertThat(List.of(earlierPart, whole, laterPart))
        .allSatisfy(thing -> assertThat(thing.log).containsOnlyOnce("release"));
    assertThatThrownBy(earlierPart::release).hasMessageContaining("twice");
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
    assertThatThrownBy(() -> settings.maxIdle(2).minIdle(3))
        .hasMessage("minIdle 3 is above maxIdle 2");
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
