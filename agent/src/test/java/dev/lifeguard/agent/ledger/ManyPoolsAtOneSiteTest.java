package dev.lifeguard.agent.ledger;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lifeguard.agent.ledger.base.IdentityHashes;
import dev.lifeguard.agent.ledger.counters.PoolCounters;
import dev.lifeguard.agent.ledger.counters.PoolType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** One line of the game's that uses many pools of one type. */
class ManyPoolsAtOneSiteTest {
  @RegisterExtension final RecordingListener ledger = new RecordingListener();

  /** Among this many pools some share a slot of the cache, and a locked one has another slot. */
  @Test
  void eachPoolGetsItsOwnCalls() {
    PoolType type = PoolType.define(0);
    List<TestPool> pools = Stream.generate(() -> new TestPool(type)).limit(400).toList();
    Map<Object, Long> expected = new HashMap<>();
    Random random = new Random(1);
    for (int call = 0; call < 50_000; call++) {
      TestPool pool = pools.get(random.nextInt(pools.size()));
      synchronized (random.nextInt(10) == 0 ? pool : this) {
        pool.release(2, pool.acquire(1));
      }
      expected.merge(pool, 1L, Long::sum);
    }

    Map<Object, Long> acquires = new HashMap<>();
    Map<Object, Long> releases = new HashMap<>();
    for (PoolCounters counters : Ledger.allCounters()) {
      acquires.put(counters.pool.get(), counters.read().acquires);
      releases.put(counters.pool.get(), counters.read().releases);
    }
    assertThat(acquires).isEqualTo(expected);
    assertThat(releases).isEqualTo(expected);
    assertThat(ledger.faults).isEmpty();
  }

  /** A wrong guess would change no count, but make every lookup miss its cache. */
  @Test
  void theHashOfAnUnlockedObjectIsGuessedRight() {
    for (int i = 0; i < 100; i++) {
      Object object = new Object();
      int hash = System.identityHashCode(object);
      assertThat((char) IdentityHashes.guess(object)).isEqualTo((char) hash);
    }
  }
}
