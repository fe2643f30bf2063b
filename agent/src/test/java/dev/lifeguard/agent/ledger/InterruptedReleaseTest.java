package dev.lifeguard.agent.ledger;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lifeguard.agent.ledger.calls.ThreadState;
import dev.lifeguard.agent.ledger.counters.PoolType;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The stack overflows inside the pool's own release method. */
class InterruptedReleaseTest {
  @RegisterExtension final RecordingListener ledger = new RecordingListener();

  private TestPool pool;
  private Object object;

  @BeforeEach
  void acquire() {
    pool = new TestPool(PoolType.define(0));
    object = pool.acquire(1);
  }

  @Test
  void theGameMayReleaseAgainButOnlyOnce() {
    pool.release(2, object, false, new StackOverflowError());
    assertCounts(1, 0, 1);

    pool.release(3, object);
    assertCounts(1, 1, 0);
    pool.release(4, object);
    assertThat(ledger.faults).containsExactly("DOUBLE_RELEASE at 4");
  }

  @Test
  void thePoolMayHandItOutAgain() {
    pool.release(2, object, true, new StackOverflowError());
    assertThat(pool.acquire(3)).isSameAs(object);

    assertCounts(2, 1, 1);
    assertThat(ledger.faults).isEmpty();
  }

  @Test
  void theGameMayRepeatABulkRelease() {
    Object[] batch = {object};
    ThreadState thread = ThreadState.current();
    long entered = RareHooks.enter(thread, RareHooks.RELEASE_EACH, pool.type.id, pool, batch);
    RareHooks.exit(
        thread,
        RareHooks.RELEASE_EACH,
        pool.type.id,
        pool,
        batch,
        entered,
        new StackOverflowError());
    pool.release(3, object);

    assertCounts(1, 1, 0);
    assertThat(ledger.faults).isEmpty();
  }

  private void assertCounts(long acquires, long releases, long inUse) {
    assertThat(TestPool.totals(pool.type))
        .extracting("acquires", "releases", "inUse", "created")
        .containsExactly(acquires, releases, inUse, 1L);
  }
}
