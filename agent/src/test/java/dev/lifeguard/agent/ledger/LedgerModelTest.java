package dev.lifeguard.agent.ledger;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lifeguard.agent.ledger.counters.PoolType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Plays random calls, right and wrong, and compares the ledger with lists of who has what. */
class LedgerModelTest {
  private static final int STEPS = 3_000;

  @RegisterExtension final RecordingListener ledger = new RecordingListener();

  private final List<ModelPool> pools = new ArrayList<>();
  private final List<String> expectedFaults = new ArrayList<>();

  private static final class ModelPool {
    final TestPool real;
    final List<Object> inUse = new ArrayList<>();
    long acquires;
    long releases;
    long created;
    long peak;

    /** Objects that got on its idle list without a call, which the ledger cannot count as idle. */
    long addedUnseen;

    ModelPool(int id) {
      real = new TestPool(PoolType.define(id));
    }
  }

  static LongStream seeds() {
    return LongStream.range(0, 20);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void countsAndFaultsAreThoseOfTheModel(long seed) {
    Random random = new Random(seed);
    Collections.addAll(pools, new ModelPool(0), new ModelPool(1), new ModelPool(2));
    for (int step = 1; step <= STEPS; step++) {
      play(random, pools.get(random.nextInt(pools.size())), 1 + random.nextInt(20));
      if (step % 100 == 0) {
        pools.forEach(LedgerModelTest::assertSameCounts);
        assertThat(ledger.faults).isEqualTo(expectedFaults);
      }
    }
    assertThat(expectedFaults)
        .anyMatch(fault -> fault.startsWith("DOUBLE_RELEASE"))
        .anyMatch(fault -> fault.startsWith("DOUBLE_ACQUIRE"))
        .anyMatch(fault -> fault.startsWith("WRONG_POOL"));
  }

  private void play(Random random, ModelPool pool, int site) {
    int dice = random.nextInt(100);
    Object used = pool.inUse.isEmpty() ? null : pool.inUse.get(random.nextInt(pool.inUse.size()));
    Object idle = pool.real.idle.peekLast();
    if (dice < 46 || used == null) {
      pool.created += pool.real.idle.isEmpty() ? 1 : 0;
      acquire(pool, site);
    } else if (dice < 90) {
      pool.inUse.remove(used);
      release(random, pool, site, used);
    } else if (dice < 92) {
      release(random, pool, site, new TestPool.Item());
    } else if (dice < 95 && idle != null && copiesOf(idle) == 1) {
      expectedFaults.add("DOUBLE_RELEASE at " + site);
      release(random, pool, site, idle);
    } else if (dice < 98 && copiesOf(used) == 1) {
      expectedFaults.add("WRONG_POOL at " + site);
      pool.inUse.remove(used);
      release(random, pools.get((pools.indexOf(pool) + 1) % pools.size()), site, used);
    } else if (copiesOf(used) == 1) {
      expectedFaults.add("DOUBLE_ACQUIRE at " + site);
      pool.real.idle.push(used);
      pool.addedUnseen++;
      acquire(pool, site);
    }
  }

  private static void acquire(ModelPool pool, int site) {
    pool.inUse.add(pool.real.acquire(site));
    pool.acquires++;
    pool.peak = Math.max(pool.peak, pool.inUse.size());
  }

  private static void release(Random random, ModelPool pool, int site, Object object) {
    if (random.nextInt(200) == 0) {
      pool.real.releaseDeferred(site, object);
    } else {
      pool.real.release(site, object);
    }
    pool.releases++;
  }

  private int copiesOf(Object object) {
    return pools.stream()
        .mapToInt(
            pool ->
                Collections.frequency(pool.inUse, object)
                    + Collections.frequency(pool.real.idle, object))
        .sum();
  }

  private static void assertSameCounts(ModelPool pool) {
    assertThat(TestPool.totals(pool.real.type))
        .extracting("acquires", "releases", "created", "inUse", "peakInUse", "idle")
        .containsExactly(
            pool.acquires,
            pool.releases,
            pool.created,
            (long) pool.inUse.size(),
            pool.peak,
            Math.max(0, pool.real.idle.size() - pool.addedUnseen));
  }
}
