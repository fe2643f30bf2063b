package dev.lifeguard.pool;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Runs random operations on a pool and on plain lists, which must always agree. */
class ModelTest {
  private static final List<Object> TYPES = List.of(TimeUnit.DAYS, TimeUnit.HOURS, "cod");
  private static final int LIMIT = 150;
  private static final int SWEEP_EVERY = 23;

  private final List<Thing> inUse = new ArrayList<>();
  private final List<Thing> idle = new ArrayList<>();
  private final List<Thing> destroyed = new ArrayList<>();
  private final Map<Thing, Long> idleSince = new HashMap<>();
  private long now = -1000;
  private int acquires;
  private int peak;

  private Distributor<Object, Thing> pool;

  @ParameterizedTest
  @CsvSource({
    "1, 1000, true",
    "2, 1000, false",
    "3, 5, true",
    "4, 5, false",
    "5, 0, true",
    "6, 40, false"
  })
  void thePoolBehavesLikeASimpleModel(long seed, int cap, boolean exact) {
    PoolSettings settings =
        PoolSettings.defaults()
            .maxIdle(cap)
            .sweepEvery(SWEEP_EVERY)
            .sweepBatch(Integer.MAX_VALUE)
            .idleLimit(LIMIT, MILLISECONDS);
    pool = new Distributor<>(exact ? settings.clock(() -> now) : settings.coarseClock(() -> now));
    Random random = new Random(seed);

    for (int step = 0; step < 10_000; step++) {
      now += random.nextInt(2);
      Object type = TYPES.get(random.nextInt(TYPES.size()));
      int action = random.nextInt(1000);
      // The population swells and drains, so that stacks grow, wrap round and empty.
      int acquiring = step / 500 % 2 == 0 ? 700 : 250;
      if (action == 0) {
        assertThat(pool.clear()).isEqualTo(destroy(thing -> true));
      } else if (action == 1) {
        assertThat(pool.releaseAll()).isEqualTo(inUse.size());
        assertThat(pool.inUse()).isZero();
        destroyed.addAll(inUse);
        inUse.clear();
        // The order in which they came back is not promised.
        destroy(thing -> true);
        pool.clear();
      } else if (action < 10) {
        assertThat(pool.sweep()).isEqualTo(sweep());
      } else if (action < 30) {
        releaseAgain(random.nextBoolean() ? idle : destroyed, random);
      } else if (action < acquiring || inUse.isEmpty()) {
        acquire(type);
      } else {
        release(inUse.remove(random.nextInt(inUse.size())), cap, exact);
      }
      compare(type, random);
    }

    assertThat(destroyed)
        .isNotEmpty()
        .allSatisfy(thing -> assertThat(thing.log).containsOnlyOnce("destroy").endsWith("destroy"));
  }

  private void acquire(Object type) {
    if (++acquires % SWEEP_EVERY == 0) {
      sweep();
    }
    List<Thing> candidates = ofType(idle, type);
    Thing expected = candidates.isEmpty() ? null : candidates.get(candidates.size() - 1);
    assertThat(pool.acquire(type)).isSameAs(expected);
    idle.remove(expected);
    idleSince.remove(expected);
    inUse.add(expected == null ? pool.addInUse(new Thing(type)) : expected);
  }

  private void release(Thing thing, int cap, boolean exact) {
    thing.release();
    (ofType(idle, thing.type()).size() < cap ? idle : destroyed).add(thing);
    if (exact) {
      idleSince.put(thing, now);
    }
  }

  private static void releaseAgain(List<Thing> released, Random random) {
    if (!released.isEmpty()) {
      Thing thing = released.get(random.nextInt(released.size()));
      assertThatIllegalStateException().isThrownBy(thing::release);
    }
  }

  private int sweep() {
    idle.forEach(thing -> idleSince.putIfAbsent(thing, now));
    return destroy(thing -> now - idleSince.get(thing) > LIMIT);
  }

  private int destroy(Predicate<Thing> doomed) {
    List<Thing> gone = idle.stream().filter(doomed).toList();
    idle.removeAll(gone);
    destroyed.addAll(gone);
    return gone.size();
  }

  private void compare(Object type, Random random) {
    assertThat(pool.inUse()).isEqualTo(inUse.size());
    peak = Math.max(peak, inUse.size());
    assertThat(pool.peak()).isEqualTo(peak);
    assertThat(pool.idle()).isEqualTo(idle.size());
    assertThat(pool.destroyed()).isEqualTo(destroyed.size());
    assertThat(pool.inUse(type)).isEqualTo(ofType(inUse, type).size());
    assertThat(pool.idle(type)).isEqualTo(ofType(idle, type).size());
    if (!idle.isEmpty()) {
      Thing thing = idle.get(random.nextInt(idle.size()));
      assertThat(thing.isIdle()).isTrue();
      assertThat(thing.lastUsed()).isEqualTo(idleSince.getOrDefault(thing, now));
    }
  }

  private static List<Thing> ofType(List<Thing> things, Object type) {
    return things.stream().filter(thing -> thing.type().equals(type)).toList();
  }
}
