package dev.lifeguard.pool;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HookTest {
  private static final class HookFailure extends RuntimeException {}

  private long now;
  private final Distributor<Object, Thing> pool =
      new Distributor<>(
          PoolSettings.defaults()
              .coarseClock(() -> now)
              .idleLimit(10, MILLISECONDS)
              .maxIdle(6)
              .sweepEvery(7));
  private final List<Thing> all = new ArrayList<>();
  private int depth;

  @Test
  void anObjectWhoseReleaseHookThrowsIsDestroyed() {
    Thing cod = pool.addInUse(new Thing("cod"));
    cod.whenReleased = HookTest::fail;
    cod.whenDestroyed = HookTest::fail;

    assertThatThrownBy(cod::release)
        .isInstanceOfSatisfying(HookFailure.class, e -> assertThat(e.getSuppressed()).hasSize(1));

    assertThat(cod.log).containsExactly("release", "destroy");
    assertThat(pool.acquire("cod")).isNull();
    assertThat(pool.inUse()).isZero();
  }

  @Test
  void anObjectWhoseReuseHookThrowsIsDestroyed() {
    Thing cod = new Thing("cod");
    cod.whenReused = HookTest::fail;
    pool.addIdle(cod);

    assertThatThrownBy(() -> pool.acquire("cod")).isInstanceOf(HookFailure.class);

    assertThat(cod.log).containsExactly("reuse", "destroy");
    assertThat(pool.inUse()).isZero();
  }

  @Test
  void anObjectIsNotHandedOutDuringItsOwnRelease() {
    Thing cod = pool.addInUse(new Thing("cod"));
    cod.whenReleased = () -> assertThat(pool.acquire("cod")).isNull();

    cod.release();

    assertThat(cod.log).containsExactly("release");
  }

  @Test
  void whatAHookReleasesDuringASweepIsTimedAfterIt() {
    Thing part = pool.addInUse(new Thing("part"));
    Thing whole = new Thing("whole");
    whole.whenDestroyed =
        () -> {
          now += 100;
          part.release();
        };
    pool.addIdle(whole);
    pool.sweep();
    now += 11;

    assertThat(pool.sweep()).isOne();
    assertThat(pool.sweep()).isZero();
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3, 4, 5, 6, 7, 8})
  void hooksThatThrowAndReenterAtRandomLeaveThePoolIntact(long seed) {
    Random random = new Random(seed);
    for (int step = 0; step < 3000; step++) {
      try {
        act(random);
      } catch (HookFailure expected) {
        // The pool must be intact after it.
      }
      assertThat(pool.idle()).isEqualTo(all.stream().filter(Thing::isIdle).count());
      assertThat(pool.inUse()).isEqualTo(all.stream().filter(Thing::isInUse).count());
    }
    depth = Integer.MAX_VALUE;
    all.stream().filter(Thing::isInUse).forEach(Thing::release);
    pool.clear();

    assertThat(pool.destroyed()).isEqualTo(all.size());
    assertThat(all)
        .allSatisfy(
            thing ->
                assertThat(String.join(" ", thing.log) + " ")
                    .matches("(release reuse )*+(release )?destroy "));
  }

  private static void fail() {
    throw new HookFailure();
  }

  private void act(Random random) {
    now += random.nextInt(2);
    int type = random.nextInt(4);
    int action = random.nextInt(40);
    if (action == 0) {
      pool.clear();
    } else if (action < 3) {
      pool.sweep(random.nextInt(5));
    } else if (action < 20) {
      if (pool.acquire(type) == null) {
        add(new Thing(type), random);
      }
    } else {
      List<Thing> inUse = all.stream().filter(Thing::isInUse).toList();
      if (!inUse.isEmpty()) {
        inUse.get(random.nextInt(inUse.size())).release();
      }
    }
  }

  private void add(Thing thing, Random random) {
    thing.whenReused = () -> misbehave(random);
    thing.whenReleased = thing.whenReused;
    thing.whenDestroyed = thing.whenReused;
    all.add(pool.addInUse(thing));
  }

  private void misbehave(Random random) {
    if (depth > 3) {
      return;
    }
    depth++;
    try {
      while (random.nextInt(3) == 0) {
        act(random);
      }
      if (random.nextInt(20) == 0) {
        fail();
      }
    } finally {
      depth--;
    }
  }
}
