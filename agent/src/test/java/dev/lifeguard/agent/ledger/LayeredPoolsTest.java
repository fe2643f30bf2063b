package dev.lifeguard.agent.ledger;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lifeguard.agent.ledger.calls.CallCounter;
import dev.lifeguard.agent.ledger.counters.PoolType;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** One pool gets its objects from another. */
class LayeredPoolsTest {
  private static final int INSIDE = 9;

  @RegisterExtension final RecordingListener ledger = new RecordingListener();

  private TestPool inner;
  private TestPool outer;

  @BeforeEach
  void makePools() {
    inner = new TestPool(PoolType.define(0));
    outer = new TestPool(PoolType.define(1));
  }

  @Test
  void anObjectBelongsToTheOuterPoolAndIsInUseInBoth() {
    release(2, borrow(1));
    Object object = borrow(3);

    assertThat(Ledger.stateOf(object).inUse()).isTrue();
    assertThat(Ledger.stateOf(object).acquireSite()).isEqualTo(3);
    assertCounts(inner, 2, 1, 1);
    assertCounts(outer, 2, 1, 1);
    assertThat(ledger.faults).isEmpty();
  }

  @Test
  void aReleaseStraightToTheInnerPoolEndsBothUses() {
    inner.release(2, borrow(1));

    assertCounts(inner, 1, 1, 0);
    assertCounts(outer, 1, 0, 0);
    assertThat(ledger.faults).isEmpty();
  }

  @Test
  void aDoubleReleaseThatIsPassedOnIsOneFault() {
    Object object = borrow(1);
    release(2, object);
    release(3, object);

    assertThat(borrow(4)).isSameAs(borrow(5));
    assertThat(ledger.faults).containsExactly("DOUBLE_RELEASE at 3");
  }

  @Test
  void soIsOneOfWhichTheOuterPoolKeepsTheFirstCopy() {
    Object object = borrow(1);
    outer.release(2, object);
    release(3, object);

    assertThat(outer.acquire(4)).isSameAs(borrow(5));
    assertThat(ledger.faults).containsExactly("DOUBLE_RELEASE at 3");
  }

  private Object borrow(int site) {
    return outer.acquire(site, () -> outer.idle.push(inner.acquire(INSIDE)));
  }

  /** The outer pool passes it on at once. */
  private void release(int site, Object object) {
    Hooks.pass(site);
    CallCounter counter = Hooks.releasing(outer, outer.type.id, object);
    long before = Hooks.goInside(counter);
    inner.release(INSIDE, object);
    Hooks.released(counter, before, object, null);
  }

  private static void assertCounts(TestPool pool, long acquires, long releases, long inUse) {
    assertThat(TestPool.totals(pool.type))
        .extracting("acquires", "releases", "inUse", "created")
        .containsExactly(acquires, releases, inUse, 1L);
  }
}
