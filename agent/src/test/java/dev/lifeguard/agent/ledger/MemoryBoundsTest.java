package dev.lifeguard.agent.ledger;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lifeguard.agent.ledger.counters.PoolType;
import dev.lifeguard.agent.ledger.objects.PooledClass;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MemoryBoundsTest {
  @RegisterExtension final RecordingListener ledger = new RecordingListener();

  private final PoolType type = PoolType.define(0);

  @Test
  void poolsPastTheLimitShareARecordAndTheirOldestObjectsStillComeBack() {
    int count = 40_000;
    List<TestPool> pools = new ArrayList<>();
    List<Object> objects = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      pools.add(new TestPool(type));
      objects.add(pools.get(i).acquire(1));
    }
    for (int i = 0; i < count; i++) {
      pools.get(i).release(2, objects.get(i));
    }

    assertThat(Ledger.allCounters()).hasSizeLessThan(count / 2);
    assertThat(Ledger.allCounters().stream().mapToLong(counters -> counters.pool.instances()).sum())
        .isEqualTo(count);
    assertThat(TestPool.totals(type))
        .extracting("acquires", "releases", "created", "inUse")
        .containsExactly((long) count, (long) count, (long) count, 0L);
    assertThat(ledger.faults).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aPoolThatKeepsDroppingObjectsRemembersOnlyThoseInUse(boolean reportsCreates) {
    type.reportsCreates = reportsCreates;
    TestPool pool = new TestPool(type);
    List<Object> dropped = dropObjects(pool, 100_000);
    Object kept = pool.acquire(3);
    dropObjects(pool, 15_000);

    Object longIdle = dropped.get(dropped.size() - 1);
    assertThat(PooledClass.of(longIdle).find(longIdle)).isNull();
    assertThat(PooledClass.of(kept).find(kept).acquiredAt).isEqualTo((char) 3);
    assertThat(TestPool.totals(type).inUse).isOne();
    assertThat(TestPool.totals(type).discarded).isGreaterThan(30_000);
  }

  @Test
  void anIdleObjectIsNotCreatedAgainBecauseAnotherPoolKeepsDroppingObjects() {
    TestPool pool = new TestPool(type);
    dropObjects(pool, 70_000);
    pool.useOnce(1);
    dropObjects(new TestPool(PoolType.define(1)), 85_000);
    pool.acquire(1);

    assertThat(TestPool.totals(type).created).isEqualTo(70_001);
  }

  private static List<Object> dropObjects(TestPool pool, int count) {
    List<Object> dropped = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      dropped.add(pool.acquire(1));
      pool.release(2, dropped.get(i), false, null);
    }
    return dropped;
  }
}
